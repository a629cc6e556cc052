"""F2: laying the sides out, and bringing fighters in later."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field as Bounds
from pydantic import StrictBool

from app.engine.characters.bestiary import Monster, spawn
from app.engine.characters.character import Character, travellers
from app.engine.characters.roster import Keys
from app.engine.characters.telling import tell
from app.engine.command import Action
from app.engine.fights.field import ROOM_TO_RETREAT, field_of, open_field
from app.engine.fights.fight import Fight, Fighter
from app.engine.fights.turns import standing
from app.engine.game import Game
from app.engine.refusal import Invalid, Refusal
from app.engine.travel.tables import Distance
from app.engine.values import Cell, Key
from app.engine.world import State

MOST_FIGHTERS = 60


def _free_cells(state: State) -> list[Cell]:
    field = field_of(state)
    taken = {state.get(Fighter, character.key).cell for character in standing(state)}
    cells = ((x, y) for y in range(field.height) for x in range(field.width))
    return [cell for cell in cells if field.is_open(cell) and cell not in taken]


def _place_in_line(state: State, front: Cell, facing: int) -> Cell:
    """The free cell nearest to the middle of a side's front, filling that column before the one behind."""

    def rank(cell: Cell) -> tuple[bool, int]:
        behind = (front[0] - cell[0]) * facing
        return behind < 0, 4 * abs(behind) + abs(cell[1] - front[1])

    return min(_free_cells(state), key=rank)


def enlist(game: Game, character: Character, cell: Cell) -> None:
    fighters = game.all(Fighter)
    if game.find(Fighter, character.key):
        raise Refusal("already_fighting")
    if not character.alive:
        raise Refusal("actor_dead")
    if len(fighters) >= MOST_FIGHTERS:
        raise Refusal("too_many_fighters", most=MOST_FIGHTERS)
    joined = max((fighter.joined for fighter in fighters), default=0) + 1
    game.system.turns.enlist(game, character, cell, joined)


def start_fight(game: Game, foes: Sequence[Character], distance: int) -> None:
    """The party joins first, in order of creation. The two fronts stand `distance` steps apart."""
    if game.find(Fight):
        raise Refusal("in_a_fight")
    party = travellers(game)
    if not party or not foes:
        raise Refusal("fight_needs_sides")
    field = game.put(open_field("open", distance, game.seq))
    game.put(Fight(field=field.key, started=game.seq))
    game.emit("fight_started", distance=distance, rule="F2")
    row = field.height // 2
    for hero in party:
        enlist(game, hero, _place_in_line(game, (ROOM_TO_RETREAT, row), facing=1))
    # The hidden stand further back, so that no gap in the line shows where they are.
    for foe in foes:
        column = ROOM_TO_RETREAT + distance + (4 if foe.hidden and len(foes) > 1 else 1)
        enlist(game, foe, _place_in_line(game, (column, row), facing=-1))
    game.system.turns.pass_turn(game)


class StartFight(Action):
    """Start a fight with these `foes`, and with so many of each of `monsters` from the bestiary."""

    type = "start_fight"
    scope = "fight"

    foes: Keys = ()
    monsters: dict[Key, Annotated[int, Bounds(strict=True, ge=0, le=MOST_FIGHTERS)]] = Bounds(
        default_factory=dict
    )
    distance: Distance = 4

    def run(self, game: Game) -> None:
        foes = [game.get(Character, key) for key in self.foes]
        if any(foe.side != "foes" for foe in foes):
            raise Refusal("not_a_foe", field="foes")
        if sum(self.monsters.values()) > MOST_FIGHTERS:
            raise Refusal("too_many_fighters", most=MOST_FIGHTERS)
        for key, count in self.monsters.items():
            foes += [spawn(game, game.get(Monster, key)) for _ in range(count)]
        start_fight(game, foes, self.distance)


class AddFighter(Action):
    """Bring a `character`, or a new `monster`, into the fight: on a cell, or beside its own side."""

    type = "add_fighter"
    works_in_pause = True

    character: Key | None = None
    monster: Key | None = None
    cell: Cell | None = None
    hidden: StrictBool = False

    def run(self, game: Game) -> None:
        game.get(Fight)
        if (self.character is None) == (self.monster is None):
            raise Invalid("fighter_needs_source")
        if self.monster:
            character = spawn(game, game.get(Monster, self.monster), hidden=self.hidden)
        else:
            found = game.get(Character, self.character or "")
            character = game.put(found.but(hidden=found.hidden or self.hidden))
        if self.cell is not None and self.cell not in _free_cells(game):
            raise Refusal("cell_taken")
        enlist(game, character, self.cell or self._beside_allies(game, character))
        tell(game, "fighter_added", character=character)

    def _beside_allies(self, game: Game, character: Character) -> Cell:
        facing = 1 if character.side == "party" else -1
        # Never beside a hidden ally, whose place that would give away.
        allies = [other for other in standing(game) if other.side == character.side and not other.hidden]
        field = field_of(game)
        front = (ROOM_TO_RETREAT if facing == 1 else field.width - ROOM_TO_RETREAT - 1, field.height // 2)
        x, y = game.get(Fighter, allies[0].key).cell if allies else front
        return _place_in_line(game, (x - facing * (4 if character.hidden else 1), y), facing)


class PlaceFighter(Action):
    """Put a fighter on a free cell, at no cost."""

    type = "place_fighter"
    scope = "fight"
    works_in_pause = True

    character: Key
    cell: Cell

    def run(self, game: Game) -> None:
        fighter = game.get(Fighter, self.character)
        if self.cell not in _free_cells(game):
            raise Refusal("cell_taken")
        game.put(fighter.but(cell=self.cell))
        tell(game, "fighter_placed", character=game.get(Character, fighter.key))
