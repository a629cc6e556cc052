"""What every deed in a dungeon shares: reaching the thing, the time that it takes, and its outcome."""

from collections.abc import Iterable
from typing import TypeVar

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.battle_map import Door
from app.engine.model.character import Character, require_able, travellers
from app.engine.model.dungeon import DungeonRules
from app.engine.model.events.dungeons import NamedFixture
from app.engine.model.fight import Exploration, Fighter, footprint_of, piece_of
from app.engine.model.fixtures import Chest, Fixture, Trap
from app.engine.model.system import rollable, turns_of
from app.engine.rules.characters.acting import PlayersAction
from app.engine.rules.effects.applying import Source, apply_effects
from app.engine.rules.exploration.doors import is_at_door, require_free_to_act
from app.engine.rules.rulings.settling import SpendTime
from app.engine.rules.travel.rows import play_outcome
from app.engine.rules.travel.table_rolls import Chain, Onward
from app.engine.rules.visibility.fixtures import Thing
from app.engine.rules.visibility.line_of_fire import is_clear_between

T = TypeVar("T", bound=Thing)


def look_of(thing: Thing) -> str:
    return "door" if isinstance(thing, Door) else getattr(thing, "look", thing.entity)


def cell_of(thing: Thing) -> Cell:
    if isinstance(thing, Fixture):
        return thing.cell
    x, y, u, v = thing.ends
    return int((x + u) / 2), int((y + v) / 2)


def named(thing: Thing) -> NamedFixture:
    return NamedFixture(look=look_of(thing), name=getattr(thing, "name", None), cell=cell_of(thing))


def nearest_cell(fixture: Fixture, to: Cell) -> Cell:
    (x, y), (u, v) = fixture.cell, fixture.far_corner
    return max(x, min(u, to[0])), max(y, min(v, to[1]))


def is_beside(state: State, actor: Character, thing: Thing) -> bool:
    if isinstance(thing, Door):
        return is_at_door(state, actor, thing.ends)
    stands = footprint_of(state, actor)
    there = Footprint(nearest_cell(thing, stands.corner))
    return stands.steps_to(there) <= 0 and is_clear_between(state, stands, there)


def at_hand(state: State, actor: Character, things: Iterable[T], id: str) -> T:
    """The thing with this id, if the actor is beside it.

    One that is not among `things` is refused as a distant one is, so that nothing is found by asking.
    """
    thing = next((it for it in things if it.id == id), None)
    if thing is None or not is_beside(state, actor, thing):
        raise Refusal("not_at_hand")
    return thing


def stat_for(state: State, deed: str) -> str | None:
    """What the campaign checks to search, pick, force or disarm, if it has such a stat."""
    key: str = getattr(state.get(DungeonRules), f"{deed}_with")
    return key if key in rollable(state) else None


def require_stat_for(state: State, deed: str) -> str:
    if (key := stat_for(state, deed)) is None:
        raise Refusal("no_stat_for_that")
    return key


def take_time(game: Transaction, actor: Character) -> None:
    """Charge a fighter what going into the inventory costs. It is paid last, as that may end the turn."""
    require_able(actor, "acting")
    if game.find(Fighter, actor.key):
        turns_of(game).require_time(game, actor.key, time := turns_of(game).usual_time(game))
        game.then(SpendTime(actor=actor.key, time=time))


def play_fixture(game: Transaction, fixture: Trap | Chest, by: Character) -> None:
    """Play a trap's or a chest's outcome as a table's row is played. A trigger's name is the GM's alone."""
    source = Source(None if fixture.look == "trigger" else fixture.name)
    muster = play_outcome(game, fixture).but(near=fixture.cell)
    game.then(Onward(chain=Chain(encounter="fixed", muster=muster), table=fixture.table))
    for struck in travellers(game) if fixture.strikes == "everyone" else [by]:
        apply_effects(game, struck.key, fixture.effects, source)


def require_on_the_map(state: State, actor: Character) -> None:
    state.get(Exploration)
    require_free_to_act(state, actor)
    if actor.side != "party" or piece_of(state, actor.key) is None:
        raise Refusal("not_a_traveller")


class DungeonAction(PlayersAction):
    """A hero's deed on a battle map. In a fight it is done in the hero's own turn."""

    scope = "fight"

    actor: Key

    def run(self, game: Transaction) -> None:
        require_on_the_map(game, actor := game.get(Character, self.actor))
        self.act(game, actor)

    def act(self, game: Transaction, actor: Character) -> None:
        raise NotImplementedError
