"""F2: laying the sides out, and bringing fighters in later."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StrictBool

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key, Keys
from app.engine.model.battle_map import BattleMap, battle_map, current_map, is_explored_now
from app.engine.model.character import Character, able_travellers, travellers
from app.engine.model.encounter_table import Distance
from app.engine.model.events.combat import FighterAdded, FighterPlaced, FightStarted, FigureAdded
from app.engine.model.fight import Exploration, Fight, Fighter, Figure, piece_of, standing
from app.engine.model.monster import Monster
from app.engine.model.system import turns_of
from app.engine.rules.characters.spawning import give_number, spawn
from app.engine.rules.characters.trigger_queue import rearm
from app.engine.rules.combat.formation import ROOM_TO_RETREAT, formation, packed_formation, place_in_line
from app.engine.rules.combat.terrains import MIDDLE, generate_field, terrain_underfoot
from app.engine.rules.effects.triggers import fire_for_each
from app.engine.rules.exploration.placing import (
    foes_start,
    on_the_field,
    place_near,
    require_unoccupied,
    so_far_from,
    where_the_party_is,
)
from app.engine.rules.exploration.posts import spawn_unmet, take_off
from app.engine.rules.exploration.visits import enter_map, look_around, map_of_this_place
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.sight import is_in_sight
from app.engine.rules.visibility.telling import mention, tell

MOST_FIGHTERS = 60
# Of one encounter, so that the party and what it summons still have room.
MOST_FOES = MOST_FIGHTERS // 2
MOST_FIGURES = 200
USUAL_DISTANCE = 4


def enlist(game: Transaction, character: Character, cell: Cell) -> None:
    fighters = game.all(Fighter)
    if game.find(Fighter, character.key):
        raise Refusal("already_fighting")
    if not character.alive:
        raise Refusal("actor_dead")
    if len(fighters) >= MOST_FIGHTERS:
        raise Refusal("too_many_fighters", most=MOST_FIGHTERS)
    joined = max((fighter.joined for fighter in fighters), default=0) + 1
    game.remove(Figure, character.key)
    turns_of(game).enlist(game, game.get(Character, character.key), cell, joined)


def _stand(game: Transaction, character: Character, cell: Cell) -> None:
    if piece_of(game, character.key):
        raise Refusal("already_on_the_map")
    if not character.alive:
        raise Refusal("actor_dead")
    if len(game.by_key(Figure.entity)) >= MOST_FIGURES:
        raise Refusal("too_many_figures", most=MOST_FIGURES)
    game.put(Figure(key=character.key, cell=cell))


def _stands(side: Sequence[Character], column: int, facing: int, distance: int) -> dict[str, Footprint]:
    side = sorted(side, key=lambda character: (character.down, -character.size))
    sizes = [character.size for character in side]
    corners = (
        packed_formation(sizes, column, facing)
        if max(sizes) > 1
        else formation(len(side), column, facing, distance)
    )
    return {it.key: Footprint(corner, it.size) for it, corner in zip(side, corners, strict=False)}


def _line_up_in_the_open(game: Transaction, foes: Sequence[Character], distance: int) -> None:
    party, column = travellers(game), ROOM_TO_RETREAT + distance + 1
    if not able_travellers(game) or not foes:
        raise Refusal("fight_needs_sides")
    if len(party) + len(foes) > MOST_FIGHTERS:
        raise Refusal("too_many_fighters", most=MOST_FIGHTERS)
    # The hidden stand further back, so that no gap in the line or in the trees shows where they are.
    front = [foe for foe in foes if not foe.hidden or len(foes) == 1]
    stands = _stands(party, ROOM_TO_RETREAT, 1, distance)
    stands |= _stands(front, column, -1, distance) if front else {"": Footprint((column, MIDDLE))}
    cells = [cell for stand in stands.values() for cell in stand.cells]
    field = game.put(generate_field(terrain_underfoot(game), column + 1 + ROOM_TO_RETREAT, cells, game.seq))
    game.put(Fight(field=field.key, started=game.seq))
    game.emit(FightStarted(distance=distance, rule="F2"))
    for character in (*party, *foes):
        if stand := stands.get(character.key):
            enlist(game, character, stand.corner)
        else:
            enlist(game, character, place_in_line(game, (column + 3, MIDDLE), -1, character.size, cells))


def _line_up_on_the_map(game: Transaction, foes: Sequence[Character], distance: int) -> None:
    """Everyone fights from where they stand. Foes out of the party's sight stay out of it unless named."""
    for foe in sorted(foes, key=lambda foe: foe.hidden):
        if game.find(Figure, foe.key) is None:
            _stand(game, game.put(foe.but(number=0)), place_near(game, foes_start(game, distance), foe.size))
    named = {foe.key for foe in foes}
    joining = [
        (character, cell)
        for character, cell in on_the_field(game)
        if character.side == "party" or character.key in named or is_in_sight(game, character)
    ]
    if not {"party", "foes"} <= {character.side for character, _ in joining if character.is_up}:
        raise Refusal("no_foe_in_sight" if able_travellers(game) else "fight_needs_sides")
    look_around(game)
    game.put(Fight(field=game.get(Exploration).field, started=game.seq))
    game.emit(FightStarted(distance=None, rule="F2"))
    for character, cell in sorted(joining, key=lambda it: (it[0].side != "party", it[0].created)):
        enlist(game, character, cell)


def start_fight(
    game: Transaction, foes: Sequence[Character], distance: int, field: BattleMap | None = None
) -> None:
    """The party joins first, in order of creation. In the open the fronts stand `distance` steps apart."""
    if game.find(Fight):
        raise Refusal("in_a_fight")
    if field and not is_explored_now(game, field):
        if any(foe.is_passing and game.find(Figure, foe.key) for foe in foes):
            raise Refusal("already_on_the_map")
        enter_map(game, field)
    (_line_up_on_the_map if game.find(Exploration) else _line_up_in_the_open)(game, foes, distance)
    for character in standing(game):
        rearm(game, character.key, "fight")
    fire_for_each(game, "fight_start", standing(game))
    turns_of(game).pass_turn(game)


def meet(
    game: Transaction, foes: Sequence[Character], distance: int, map_key: str | None, near: Cell | None = None
) -> None:
    """Bring an encounter's foes in: on its own battle map, on that of the place, or in the open.

    With no foes, the party explores the map. On the map that the party is already on, foes may come out
    `near` a cell. If a fight is on, they join it.
    """
    own, is_fight = game.find(BattleMap, map_key) if map_key else None, game.find(Fight) is not None
    if is_fight or (near and game.find(Exploration) and not own):
        room = max(0, MOST_FIGHTERS - len(game.by_key(Fighter.entity)))
        for foe in foes[room:]:
            take_off(game, foe.key)
        foes = foes[:room]
        mark = so_far_from(game, near or where_the_party_is(game), distance)
        for foe in foes:
            _stand(game, game.put(foe.but(number=0)), place_near(game, mark, foe.size))
    if is_fight:
        look_around(game)
        for foe in foes:
            tell(game, FighterAdded(character=mention(game, foe)))
            enlist(game, foe, game.get(Figure, foe.key).cell)
    elif foes:
        start_fight(
            game, foes, distance, own or (None if game.find(Exploration) else map_of_this_place(game))
        )
    elif own:
        enter_map(game, own)


def draw_in_bystanders(game: Transaction) -> None:
    """Whoever the party catches sight of during a fight is in it."""
    for figure in game.all(Figure):
        character = game.get(Character, figure.key)
        if character.alive and is_public(game, character) and len(game.all(Fighter)) < MOST_FIGHTERS:
            if character.side != "neutral":
                tell(game, FighterAdded(character=mention(game, character)))
            enlist(game, character, figure.cell)


class StartFight(Action):
    """Fight these `foes`, neutrals too, and so many of `monsters`: here, or on a `battle_map`."""

    type = "start_fight"
    scope = "fight"

    foes: Keys = ()
    monsters: dict[Key, Annotated[int, Field(strict=True, ge=0, le=MOST_FIGHTERS)]] = Field(
        default_factory=dict
    )
    distance: Distance = USUAL_DISTANCE
    battle_map: Key | None = None

    def run(self, game: Transaction) -> None:
        foes = [game.get(Character, key) for key in self.foes]
        if any(foe.side == "party" for foe in foes):
            raise Refusal("not_a_foe", field="foes")
        foes = [game.put(foe.but(side="foes")) for foe in foes]
        if sum(self.monsters.values()) > MOST_FIGHTERS:
            raise Refusal("too_many_fighters", most=MOST_FIGHTERS)
        for key, count in self.monsters.items():
            foes += [spawn(game, game.get(Monster, key)) for _ in range(count)]
        start_fight(game, foes, self.distance, battle_map(game, self.battle_map) if self.battle_map else None)


class AddFighter(Action):
    """Bring a `character`, or a new `monster`, into the fight or onto the explored map, at any `cell`."""

    type = "add_fighter"
    works_in_pause = True

    character: Key | None = None
    monster: Key | None = None
    cell: Cell | None = None
    hidden: StrictBool = False

    def run(self, game: Transaction) -> None:
        current_map(game)
        if (self.character is None) == (self.monster is None):
            raise Invalid("fighter_needs_source")
        if self.monster:
            character = spawn_unmet(game, game.get(Monster, self.monster), hidden=self.hidden)
        else:
            found = game.get(Character, self.character or "")
            character = game.put(found.but(hidden=found.hidden or self.hidden))
        is_fight = game.find(Fight) is not None
        cell = self.cell or self._beside_allies(game, character)
        if character.side == "party" and not is_fight:
            # A new hero has been stood by the party already.
            game.remove(Figure, character.key)
        if self.cell is not None:
            require_unoccupied(game, character, self.cell)
        if is_fight:
            enlist(game, character, cell)
        else:
            _stand(game, character, cell)
        if is_public(game, character):
            give_number(game, game.get(Character, character.key))
        tell(game, (FighterAdded if is_fight else FigureAdded)(character=mention(game, character)))

    def _beside_allies(self, game: Transaction, character: Character) -> Cell:
        if figure := game.find(Figure, character.key):
            return figure.cell
        if game.find(Exploration):
            is_hero = character.side == "party"
            mark = where_the_party_is(game) if is_hero else foes_start(game, USUAL_DISTANCE)
            return place_near(game, mark, character.size)
        facing = 1 if character.side == "party" else -1
        # Never beside an unseen ally, whose place that would give away.
        allies = [
            other for other in standing(game) if other.side == character.side and is_public(game, other)
        ]
        front = (ROOM_TO_RETREAT if facing == 1 else current_map(game).width - ROOM_TO_RETREAT - 1, MIDDLE)
        x, y = game.get(Fighter, allies[0].key).cell if allies else front
        return place_in_line(game, (x - facing * (4 if character.hidden else 1), y), facing, character.size)


class PlaceFighter(Action):
    """Put anyone who is on the field on any cell where nobody stands, at no cost."""

    type = "place_fighter"
    scope = "fight"
    works_in_pause = True

    character: Key
    cell: Cell

    def run(self, game: Transaction) -> None:
        piece = game.find(Figure, self.character) or game.get(Fighter, self.character)
        character = game.get(Character, piece.key)
        require_unoccupied(game, character, self.cell)
        game.put(piece.but(cell=self.cell))
        tell(game, FighterPlaced(character=mention(game, character)))
