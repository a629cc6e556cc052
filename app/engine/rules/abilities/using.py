"""F9: an ability works and costs as its card says. Outside a fight it takes no time."""

from collections.abc import Sequence

from app.engine.geometry.cells import Cell
from app.engine.kernel.decisions import Step
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import LARGEST, Key
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.events.effects import AbilityUsed
from app.engine.model.events.parts import Cause
from app.engine.model.fight import Fight, Fighter, has_turn
from app.engine.model.system import CheckOdds, rollable, sheets_of, system_of
from app.engine.rules.abilities.aiming import AbilityAim, targets_of
from app.engine.rules.characters.acting import PlayersAction, able
from app.engine.rules.characters.pools import change_pool
from app.engine.rules.characters.scope import Scope
from app.engine.rules.combat.turns import give_away, take_aim_at
from app.engine.rules.effects.applying import apply_effects, of_card
from app.engine.rules.effects.triggers import fire_triggers
from app.engine.rules.visibility.characters import is_public, public_character
from app.engine.rules.visibility.telling import mention, tell


def _check_of(state: State, card: Card) -> str | None:
    """None too if its stat can no longer be rolled."""
    return card.check if card.check in rollable(state) else None


class CheckedAbilities:
    """An ability works if its user passes its check, or always if it has none. A system adds the time."""

    def odds(self, state: State, actor: Character, card: Card, target: Character) -> CheckOdds | None:
        check = _check_of(state, card)
        return sheets_of(state).odds(state, actor, check) if check else None

    def resolve(self, game: Transaction, actor: Character, card: Card, targets: Sequence[Character]) -> None:
        check = _check_of(game, card)
        if check and not sheets_of(game).check(game, actor, check, "F9").success:
            return
        for target in targets:
            self.fall_on(game, actor, card, target)
        own = [effect for effect in card.on_success if effect.on == "user"]
        apply_effects(game, actor.key, own, of_card(card, actor.key, (targets or [actor])[0].key))

    def fall_on(self, game: Transaction, actor: Character, card: Card, target: Character) -> None:
        effects = [effect for effect in card.on_success if effect.on != "user"]
        apply_effects(game, target.key, effects, of_card(card, actor.key, target.key))

    def finish(self, game: Transaction, actor: str) -> None:
        """Most systems leave the turn with the user."""


class Toll(Step):
    """What magic takes from its user comes last, and whether or not it worked."""

    stored_as = "d12.toll"

    actor: Key
    ability: Key

    def run(self, game: Transaction) -> None:
        card = game.get(Card, self.ability)
        apply_effects(game, self.actor, card.toll, of_card(card, self.actor, self.actor))
        fire_triggers(game)
        if has_turn(game, self.actor):
            system_of(game).abilities.finish(game, self.actor)


def use_ability(game: Transaction, actor: Character, card: Card, aim: AbilityAim) -> None:
    targets, abilities, points = targets_of(game, actor, card, aim), system_of(game).abilities, 0
    if card.uses:
        game.put(actor.but(used={**actor.used, card.key: actor.used.get(card.key, 0) + 1}))
    if game.find(Fighter, actor.key):
        points = abilities.pay(game, actor.key, card)
    if card.is_hostile and isinstance(aim, Character) and aim.key != actor.key:
        take_aim_at(game, actor, aim)
    elif card.is_hostile:
        give_away(game, actor)
    seen = [mention(game, each) for each in targets if is_public(game, each)]
    tell(
        game,
        AbilityUsed(character=mention(game, actor), ability=card.name, targets=seen, ap=points, rule="F9"),
    )
    if card.pool:
        change_pool(game, actor.key, card.pool, -card.cost, Cause(source=card.name, rule="F9"))
    if card.recharge and (fighter := game.find(Fighter, actor.key)):
        rounds = Scope(game, actor).roll(game, card.recharge).total
        if rounds > 0:
            last = min(LARGEST, game.get(Fight).round + rounds)
            game.put(fighter.but(recharging={**fighter.recharging, card.key: last}))
    game.then(Toll(actor=actor.key, ability=card.key))
    abilities.resolve(game, game.get(Character, actor.key), card, targets)


class UseAbility(PlayersAction):
    """Use an `ability` that the actor knows, on any `target` that it needs. An area may take a `cell`."""

    type = "use_ability"
    scope = "fight"

    actor: Key
    ability: Key
    target: Key | None = None
    cell: Cell | None = None

    def meant(self, state: State, seat: Seat) -> tuple[Character, Card, AbilityAim]:
        actor = able(state, self.actor)
        if self.ability not in actor.abilities:
            raise Refusal("ability_unknown", field="ability")
        aim = public_character(state, seat, self.target) if self.target else self.cell
        return actor, state.get(Card, self.ability), aim

    def run(self, game: Transaction) -> None:
        use_ability(game, *self.meant(game, game.seat))
