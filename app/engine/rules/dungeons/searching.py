"""D4: searching by a check that only the GM sees, and the GM's own hand on what is hidden or locked."""

from collections.abc import Iterator

from pydantic import StrictBool

from app.engine.geometry.sight import Mask
from app.engine.kernel.command import Action
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.battle_map import Door, current_map, progress_on_map
from app.engine.model.character import Character, able_travellers, is_barred
from app.engine.model.dungeon import DungeonRules
from app.engine.model.events.dungeons import Discovered, Overlooked, Searched
from app.engine.model.fight import Exploration, Fight, footprint_of, piece_of
from app.engine.model.fixtures import Chest, Findable, all_fixtures_on
from app.engine.rules.characters.acting import PlayersAction
from app.engine.rules.characters.secret_checks import check_in_secret
from app.engine.rules.dungeons.handling import look_of, named, require_on_the_map, take_time
from app.engine.rules.exploration.doors import swing
from app.engine.rules.visibility.fixtures import Thing, is_unfound, note, set_found
from app.engine.rules.visibility.sight import (
    disguises,
    doors_by_key,
    known_cells,
    layout_of,
    open_doors,
    party_sight,
)
from app.engine.rules.visibility.telling import mention, tell


def things_here(state: State) -> list[Thing]:
    return [*doors_by_key(state).values(), *all_fixtures_on(state, current_map(state).key)]


def _cells_of(state: State, thing: Thing) -> Mask:
    """The cells on which a thing can be seen."""
    layout = layout_of(state)
    if isinstance(thing, Door):
        walls = disguises(state, current_map(state).key).get(thing.key, [thing.ends])
        return sum(map(layout.bit, {cell for wall in walls for cell in layout.facing(wall)}))
    return layout.box(thing.cell, thing.far_corner)


def _within_search(state: State, hero: Character) -> Iterator[Door | Findable]:
    """What is near enough, with light on it and nothing in between."""
    layout, radius = layout_of(state), state.get(DungeonRules).search_cells
    stands = footprint_of(state, hero)
    near = layout.glow(stands.corner, radius + stands.size - 1, open_doors(state)) & party_sight(state)
    for thing in things_here(state):
        is_hidden = is_unfound(state, thing) and look_of(thing) != "trigger"
        if is_hidden and isinstance(thing, Door | Findable) and near & _cells_of(state, thing):
            yield thing


def discover(game: Transaction, thing: Thing) -> None:
    """The table is told only of what lies where it has been."""
    is_near = known_cells(game) & _cells_of(game, thing)
    set_found(game, thing)
    game.emit(Discovered(thing=named(thing)), None if is_near else GM_ONLY)


class Search(PlayersAction):
    """Look for traps, secret doors and hidden things near the `actor`. The GM may have everyone look."""

    type = "search"
    scope = "fight"

    actor: Key | None = None

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        if not (self.actor or seat.is_gm):
            raise Forbidden("gm_only")

    def run(self, game: Transaction) -> None:
        for hero in [game.get(Character, self.actor)] if self.actor else self._everyone(game):
            require_on_the_map(game, hero)
            take_time(game, hero)
            self._search(game, hero)

    def _everyone(self, state: State) -> list[Character]:
        state.get(Exploration)
        if state.find(Fight):
            raise Refusal("in_a_fight")
        heroes = [
            it for it in able_travellers(state) if piece_of(state, it.key) and not is_barred(it, "acting")
        ]
        if not heroes:
            raise Refusal("nobody_to_choose")
        return heroes

    def _search(self, game: Transaction, hero: Character) -> None:
        tell(game, Searched(character=mention(game, hero), rule="D4"))
        passes = check_in_secret(game, hero, game.get(DungeonRules).search_with, "D4")
        failed = progress_on_map(game).failed
        for thing in list(_within_search(game, hero)):
            if (thing.id, "search", hero.key) not in failed and passes(thing.find_harder):
                discover(game, thing)
            else:
                note(game, "failed", (thing.id, "search", hero.key))
                game.emit(Overlooked(character=mention(game, hero), thing=named(thing)), GM_ONLY)


class SetFixture(Action):
    """Say whether the door or fixture with this id is `found`, `unlocked` or `spent`, on the map in play."""

    type = "set_fixture"
    works_in_pause = True

    thing: Key
    found: StrictBool | None = None
    unlocked: StrictBool | None = None
    spent: StrictBool | None = None

    def run(self, game: Transaction) -> None:
        game.get(Exploration)
        thing = next((it for it in things_here(game) if it.id == self.thing), None)
        if thing is None:
            raise Refusal("no_fixture", field="thing")
        if isinstance(thing, Door) and self._bars(thing) and thing.ends in open_doors(game):
            swing(game, thing.ends, is_open=False, by=None)
        if self.found and is_unfound(game, thing) and look_of(thing) != "trigger":
            discover(game, thing)
        elif self.found is False:
            set_found(game, thing, is_found=False)
        if self.unlocked is not None and isinstance(thing, Door | Chest):
            note(game, "unlocked", thing.id, is_so=self.unlocked)
        if self.spent is not None and not isinstance(thing, Door):
            note(game, "spent", thing.id, is_so=self.spent)

    def _bars(self, door: Door) -> bool:
        return (door.secret and self.found is False) or (door.locked and self.unlocked is False)
