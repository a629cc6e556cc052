"""Being on a battle map outside a fight: coming to it, being noticed on it, and leaving it."""

from pydantic import StrictBool

from app.engine.geometry.cells import Cell
from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.battle_map import (
    BattleMap,
    MapProgress,
    battle_map,
    doors_of,
    forget_progress,
    is_explored_now,
)
from app.engine.model.character import Character, travellers
from app.engine.model.events.exploration import MapEntered, MapLeft, Sighted
from app.engine.model.fight import Exploration, Fight, Figure
from app.engine.model.party import Party, site_here
from app.engine.rules.characters.spawning import give_number
from app.engine.rules.exploration.placing import (
    on_the_field,
    party_start,
    place_near,
    step_aside,
    where_the_party_is,
)
from app.engine.rules.exploration.posts import leave_monsters, take_off, wake_monsters
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.sight import remember
from app.engine.rules.visibility.telling import mention, tell


def map_of_this_place(state: State) -> BattleMap | None:
    place = site_here(state)
    return state.find(BattleMap, place.battle_map) if place and place.battle_map else None


def look_around(game: Transaction) -> None:
    """The party remembers what it sees, and notices the monsters that it has not met before."""
    remember(game)
    for character, _ in on_the_field(game):
        if character.monster and not character.number and is_public(game, character):
            tell(game, Sighted(character=mention(game, give_number(game, character))))


def enter_map(game: Transaction, field: BattleMap, start: Cell | None = None) -> None:
    if game.find(Fight):
        raise Refusal("in_a_fight")
    if not travellers(game):
        raise Refusal("nobody_travels")
    if game.find(Exploration):
        _clear_map(game)
    party = game.get(Party)
    game.put(Exploration(field=field.key, started=game.seq, world_map=party.map, world_cell=party.cell))
    game.emit(MapEntered(name=field.name or field.key))
    _open_doors_at_first(game, field)
    start = start or party_start(game)
    for hero in travellers(game):
        game.put(Figure(key=hero.key, cell=place_near(game, start, hero.size)))
    wake_monsters(game)


def _open_doors_at_first(game: Transaction, field: BattleMap) -> None:
    keys = sorted(it.key for it in doors_of(game, field) if it.starts_open and not (it.locked or it.secret))
    if keys and game.find(MapProgress, field.key) is None:
        game.put(MapProgress(key=field.key, open_doors=tuple(keys)))


def _clear_map(game: Transaction) -> None:
    leave_monsters(game)
    for figure in game.all(Figure):
        take_off(game, figure.key)
    game.remove(Exploration)


def leave_map(game: Transaction) -> None:
    _clear_map(game)
    game.emit(MapLeft())


def stand_by_the_party(game: Transaction, key: str) -> None:
    """Give a hero a cell of its own on the map, if the party is exploring one."""
    if game.find(Exploration) is None or game.find(Fight):
        return
    if figure := game.find(Figure, key):
        step_aside(game, figure)
    else:
        size = game.get(Character, key).size
        game.put(Figure(key=key, cell=place_near(game, where_the_party_is(game), size)))


def settle_exploration(game: Transaction) -> None:
    """After any action: the map has those who are at the table, unless the party has left it."""
    exploration, party = game.get(Exploration), game.get(Party)
    for figure in game.all(Figure):
        character = game.find(Character, figure.key)
        if character is None or character.absent:
            game.remove(Figure, figure.key)
    were_here = {hero.key for hero in travellers(game.base)}
    for hero in travellers(game):
        if hero.key not in were_here:
            stand_by_the_party(game, hero.key)
    if (exploration.world_map, exploration.world_cell) != (party.map, party.cell) and not game.find(Fight):
        leave_map(game)


class OpenBattleMap(Action):
    """Put the party on a battle map, if it is not there. With `anew`, it is as if it had never been."""

    type = "open_battle_map"
    scope = "fight"

    battle_map: Key
    anew: StrictBool = False

    def run(self, game: Transaction) -> None:
        field = battle_map(game, self.battle_map)
        if is_explored_now(game, field) and not self.anew:
            return
        if game.find(Exploration) and not game.find(Fight):
            leave_map(game)
        if self.anew:
            forget_progress(game, field.key)
        enter_map(game, field)


class LeaveBattleMap(Action):
    """Go back to the world map. What was seen, the doors and the surviving monsters wait for a next visit."""

    type = "leave_battle_map"
    scope = "fight"

    def run(self, game: Transaction) -> None:
        game.get(Exploration)
        if game.find(Fight):
            raise Refusal("in_a_fight")
        leave_map(game)
