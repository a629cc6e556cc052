"""F10–F12: what stands between a hit and the damage: dodge, then shield, then armour."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.engine.dice.notation import span
from app.engine.kernel.refusal import Reason, Refusal, why_not
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Extra, Key, Value
from app.engine.kernel.world import State
from app.engine.model.campaign import Campaign
from app.engine.model.character import Character, is_barred
from app.engine.model.effect import Effect, without_secrets
from app.engine.model.events.parts import Term
from app.engine.model.fight import is_standing
from app.engine.rules.characters.asking import CharacterQuestion, ask_character
from app.engine.rules.characters.health import wound, wound_of
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.stats import stat
from app.engine.rules.characters.trigger_queue import happen
from app.engine.rules.effects.applying import apply_effects, of_card
from app.engine.rules.visibility.characters import is_known
from app.systems.d12.cards import D12Card, shield
from app.systems.d12.checks import Check, ShownCheck, passes, skill_check
from app.systems.d12.events import Blocked, CheckFields, Damaged, Dodged, RolledTerm
from app.systems.d12.points import D12Fighter, require_ap, spend_ap
from app.systems.d12.rules import D12Rules


class Hit(CheckFields):
    face: int


class Blow(Value):
    """A hit on its way."""

    attacker: Key
    defender: Key
    weapon: Key
    forged: Count = 0
    critical: bool
    # The roll that hit, to show the defender.
    hit: Hit | None = None

    def effects(self, state: State) -> list[Effect]:
        card = state.get(D12Card, self.weapon)
        return [*card.on_success, *(card.critical_effects if self.critical else ())]

    def scope(self, state: State) -> Scope:
        return Scope(state, state.get(Character, self.attacker), state.get(Character, self.defender))

    def formulas(self, state: State) -> dict[str, str]:
        card = state.get(D12Card, self.weapon)
        parts = {"forged": str(self.forged), "critical": card.critical if self.critical else "0"}
        source = "ability" if card.type == "ability" else "weapon"
        return {source: card.damage, **{name: part for name, part in parts.items() if part != "0"}}


def usable_shield(state: State, defender: Character) -> D12Card:
    """F11: without the points there is no block."""
    card = shield(state, defender)
    if card is None:
        raise Refusal("no_shield")
    if state.get(D12Rules).shield_ap == "round":
        require_ap(state, defender.key, card.ap)
    elif (left := stat(state, defender, "max_ap") - state.get(D12Fighter, defender.key).debt) < card.ap:
        raise Refusal("too_few_ap", cost=card.ap, ap=left, short=card.ap - left)
    return card


def defend(game: Transaction, blow: Blow) -> None:
    defender = game.get(Character, blow.defender)
    if is_barred(defender, "acting"):
        _land(game, blow)
    else:
        ask_character(game, defender, Dodge(blow=blow))


def deal_damage(game: Transaction, blow: Blow, absorbed: int = 0) -> None:
    rolled = {name: blow.scope(game).roll(game, formula) for name, formula in blow.formulas(game).items()}
    armour = stat(game, game.get(Character, blow.defender), "armour")
    terms: list[RolledTerm | Term] = [
        RolledTerm(name=name, amount=part.total, **part.told()) for name, part in rolled.items()
    ]
    terms += [Term(name=name, amount=-cut) for name, cut in (("shield", absorbed), ("armour", armour)) if cut]
    damage = sum(part.total for part in rolled.values()) - absorbed - armour
    wound(game, Damaged(**wound_of(game, blow.defender, damage), terms=terms, rule="F12"), blow.attacker)


def _land(game: Transaction, blow: Blow, absorbed: int = 0) -> None:
    card, effects = game.get(D12Card, blow.weapon), blow.effects(game)
    happen(game, "hit", blow.attacker, blow.defender)
    if blow.critical:
        happen(game, "critical", blow.attacker, blow.defender)
    # A card that only has effects, such as a net, is not told as a blow for no damage.
    if not effects or set(blow.formulas(game).values()) != {"0"}:
        deal_damage(game, blow, absorbed)
    apply_effects(game, blow.defender, effects, of_card(card, blow.attacker, blow.defender))


class ShieldView(TypedDict):
    ap: int
    absorbs: int


class ReactionDetails(TypedDict):
    attacker: str | None
    critical: bool
    check: ShownCheck
    weapon: NotRequired[Text]
    hit: NotRequired[Hit | None]
    dodge: NotRequired[Hit | None]
    effects: NotRequired[list[Extra]]
    damage: NotRequired[list[int] | None]
    shield: NotRequired[ShieldView | None]
    no_block: NotRequired[Reason | None]


class Reaction(CharacterQuestion):
    blow: Blow

    @property
    def character(self) -> str:
        return self.blow.defender

    def check(self, state: State) -> Check:
        raise NotImplementedError

    def stands(self, state: State) -> bool:
        return is_standing(state, self.blow.defender) and is_standing(state, self.blow.attacker)

    def _damage(self, state: State, seat: Seat) -> list[int] | None:
        """None where its ends would give away a number of the attacker."""
        scope, formulas = self.blow.scope(state), self.blow.formulas(state).values()
        if not seat.is_gm and any(map(scope.secrets_in, formulas)):
            return None
        ends = zip(*(span(formula, scope) for formula in formulas), strict=True)
        return [max(0, sum(end) - scope("target.armour")) for end in ends]

    def details(self, state: State, seat: Seat) -> ReactionDetails:
        blow, defender = self.blow, state.get(Character, self.blow.defender)
        shown: ReactionDetails = {
            "attacker": None,
            "critical": blow.critical,
            "check": self.check(state).shown(),
        }
        if is_known(state, seat, state.get(Character, blow.attacker)):
            is_screened = (
                state.get(Campaign).gm_screen and state.get(Character, blow.attacker).side != "party"
            )
            shown |= {
                "attacker": blow.attacker,
                "weapon": state.get(D12Card, blow.weapon).name,
                "hit": None if is_screened and not seat.is_gm else blow.hit,
                "effects": [
                    without_secrets(it.model_dump()) for it in blow.effects(state) if it.on != "user"
                ],
            }
        if defender.side == "party" or seat.is_gm:
            card = shield(state, defender)
            shown |= {
                "damage": self._damage(state, seat),
                "shield": {"ap": card.ap, "absorbs": card.absorbs} if card else None,
                "no_block": why_not(lambda: usable_shield(state, defender)),
            }
        return shown


class Dodge(Reaction):
    """F10: free, once per hit. Success cancels a critical too."""

    stored_as = "d12.dodge"
    kind = "dodge"
    options = ("dodge", "take")
    is_free = True

    def check(self, state: State) -> Check:
        skill = "unbreakable_dodge" if self.blow.critical else "dodge"
        return skill_check(state, state.get(Character, self.blow.defender), skill)

    def answered(self, game: Transaction, option: str) -> None:
        defender = game.get(Character, self.blow.defender)
        failed = None
        if option == "dodge":
            check = self.check(game)
            rolled = check.roll(game, defender)
            if passes(game, Dodged(**rolled, rule="F10")):
                happen(game, "miss", self.blow.attacker, defender.key)
                return
            failed = Hit(**check.told(), face=rolled["face"])
        if why_not(lambda: usable_shield(game, defender)):
            _land(game, self.blow)
        else:
            ask_character(game, defender, Block(blow=self.blow, dodge=failed))


class Block(Reaction):
    """F11: the points are spent whether or not it works."""

    stored_as = "d12.shield"
    kind = "shield"
    options = ("block", "take")

    # The dodge that has just failed. Without it this question looks like the last one asked again.
    dodge: Hit | None = None

    def details(self, state: State, seat: Seat) -> ReactionDetails:
        shown = super().details(state, seat)
        if seat.is_gm or state.get(Character, self.blow.defender).side == "party":
            shown["dodge"] = self.dodge
        return shown

    def check(self, state: State) -> Check:
        return skill_check(state, state.get(Character, self.blow.defender), "blocking")

    def answered(self, game: Transaction, option: str) -> None:
        defender, absorbed = game.get(Character, self.blow.defender), 0
        if option == "block":
            card = usable_shield(game, defender)
            if game.get(D12Rules).shield_ap == "round":
                spend_ap(game, defender.key, card.ap)
            else:
                fighter = game.get(D12Fighter, defender.key)
                game.put(fighter.but(debt=fighter.debt + card.ap))
            if passes(game, Blocked(**self.check(game).roll(game, defender), ap=card.ap, rule="F11")):
                absorbed = card.absorbs
        _land(game, self.blow, absorbed)
