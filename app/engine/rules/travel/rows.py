"""T18: what one outcome of a row does to the party."""

from collections.abc import Callable

from app.engine.dice.inline import ToldDice
from app.engine.geometry.cells import Cell
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key, Value
from app.engine.kernel.world import State
from app.engine.model.character import Character, able_travellers, travellers
from app.engine.model.deleted import last_name
from app.engine.model.encounter_table import Distance, Foes, Outcome
from app.engine.model.events.items import Found
from app.engine.model.events.travel import FoodChanged, MonsterMissing, Story
from app.engine.model.fight import Fight
from app.engine.model.monster import Monster
from app.engine.model.party import Party, add_food
from app.engine.model.system import chance_of
from app.engine.model.vendor import Vendor
from app.engine.rules.characters.scope import party_roller
from app.engine.rules.characters.spawning import spawn
from app.engine.rules.combat.lineup import MOST_FIGHTERS, MOST_FOES, meet
from app.engine.rules.effects.applying import apply_effects
from app.engine.rules.items.loot import Haul
from app.engine.rules.people.meeting import begin_parley
from app.engine.rules.trade.market import meet_vendor

# How an outcome's text reaches the table, once the dice in it are rolled.
Telling = Callable[[Transaction, Text], None]


class Muster(Value):
    """The foes of a row, of its check and of the rows that it links to, who all come to one fight."""

    # Each count has been rolled, and is a plain number.
    foes: tuple[Foes, ...] = ()
    distance: Distance = 0
    battle_map: Key | None = None
    # They come as neutrals, and the GM says later whether it is a fight.
    talks_first: bool = False
    # The cell of the trap or the chest that brings them.
    near: Cell | None = None

    def joined_by(self, more: "Muster") -> "Muster":
        """The last to bring foes says how far away they all are, and the last to name a map says where."""
        return Muster(
            foes=(*self.foes, *more.foes),
            distance=more.distance if more.foes else self.distance,
            battle_map=more.battle_map or self.battle_map,
            talks_first=self.talks_first,
            near=self.near,
        )

    def attack(self, game: Transaction) -> None:
        if not able_travellers(game):
            return
        foes: list[Character] = []
        # The hidden are made last, so that no gap in the keys gives them away.
        for group in sorted(self.foes, key=lambda group: group.hidden):
            monster = game.find(Monster, group.monster)
            if monster is None:
                game.emit(
                    MonsterMissing(
                        monster=group.monster, name=last_name(game, Monster.entity, group.monster)
                    ),
                    GM_ONLY,
                )
                continue
            count = min(int(group.count), MOST_FOES - len(foes))
            foes += [spawn(game, monster, hidden=group.hidden) for _ in range(count)]
        if self.talks_first and foes and not game.find(Fight):
            begin_parley(game, foes, self.distance, self.battle_map)
        else:
            meet(game, foes, self.distance, self.battle_map, self.near)


def best_at(state: State, skill: str) -> Character:
    return max(able_travellers(state), key=lambda hero: chance_of(state, hero, skill))


def read_out(game: Transaction, text: Text) -> None:
    if text:
        game.emit(Story(text=text, rule="T18"))


def play_outcome(game: Transaction, outcome: Outcome, tell: Telling = read_out) -> Muster:
    """Tell the story, give and take, bring in the vendor, and count the foes that are to come."""
    told = ToldDice(outcome.text, party_roller(game))
    tell(game, told.text)
    if outcome.food:
        rolled = told.roll(outcome.food)
        change = add_food(game, rolled.total)
        game.emit(FoodChanged(change=change, left=game.get(Party).food, **rolled.told()))
    haul = Haul(game, told.roll)
    haul.roll_money(outcome.money)
    haul.roll_items(outcome.items)
    haul.stash(lambda found: Found(**found, rule="T18"))
    if outcome.vendor and (vendor := game.find(Vendor, outcome.vendor)):
        meet_vendor(game, vendor)
    foes = (
        group.but(count=str(max(0, min(MOST_FIGHTERS, told.roll(group.count).total))))
        for group in outcome.foes
    )
    return Muster(foes=tuple(foes), distance=outcome.distance, battle_map=outcome.battle_map)


def apply_outcome_effects(game: Transaction, outcome: Outcome) -> None:
    """The effects fall on all who travel, or on the one that a die picks."""
    struck = travellers(game) if outcome.effects else []
    if outcome.strikes == "one" and len(struck) > 1:
        struck = [struck[game.dice.roll(len(struck)).face - 1]]
    for hero in struck:
        apply_effects(game, hero.key, outcome.effects)
