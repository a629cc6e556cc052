"""What the party sees on the battle map now, and what it remembers. The heroes share their eyes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple, cast

from app.engine.geometry.cells import Cell
from app.engine.geometry.floor import Floor
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.gaps import faces_of_gap
from app.engine.geometry.layout import Layout
from app.engine.geometry.sight import Mask
from app.engine.geometry.walls import NO_DOORS, Doors, Segment
from app.engine.kernel.world import Draft, State
from app.engine.model.battle_map import (
    BattleMap,
    Door,
    FoundDoors,
    MapProgress,
    Walls,
    current_map,
    doors_of,
    found_doors,
    progress_on_map,
    wall_chunks,
)
from app.engine.model.campaign import RuleSet
from app.engine.model.card import WIDEST_LIGHT, Card
from app.engine.model.character import Character, belongings
from app.engine.model.fight import Exploration, Fight, Fighter, Figure, footprint_of, piece_of
from app.engine.model.fixtures import Light, here
from app.engine.model.stat import Stat
from app.engine.model.system import sheets_of
from app.engine.model.talent import Talent

# In the dark, anyone can feel what is this near.
FELT = 1

LAID_OUT = (BattleMap, Walls, FoundDoors)
_UNDERFOOT = (Fight, Exploration, *LAID_OUT)
_IN_PLAY = (*_UNDERFOOT, MapProgress)
_PEOPLED = (*_IN_PLAY, Fighter, Figure, Character)


class Lamp(NamedTuple):
    cell: Cell
    radius: int


class Piece(NamedTuple):
    character: Character
    stands: Footprint
    given_away: bool


@dataclass
class _Latest:
    """The layout that was last made, in a world or in any draft of it. The next one starts from it."""

    layout: Layout | None = None


def _disguises(state: State, key: str) -> dict[str, list[Segment]]:
    field, unfound = state.get(BattleMap, key), secret_doors(state, key)
    floor, doors = Floor(field.terrain), {door.ends for door in _doors_on(state, key).values()}

    def disguise(door: Door) -> list[Segment]:
        # On a picture masonry is not drawn.
        faces = [] if field.backdrop else faces_of_gap(floor, door.ends)
        is_free = all(face == door.ends or face not in doors for face in faces)
        return faces if faces and is_free else [door.ends]

    return {door.key: disguise(door) for door in unfound}


def disguises(state: State, key: str) -> Mapping[str, list[Segment]]:
    """For each secret door that is not found yet, the walls that take its place."""
    return state.kept(("disguises", key), LAID_OUT, lambda state: _disguises(state, key))


def _laid_out(state: State, key: str) -> Layout:
    field, unfound = state.get(BattleMap, key), disguises(state, key)
    walls = {chunk.key: chunk.with_doors(unfound) for chunk in wall_chunks(state, field)}
    grilles = frozenset(door.ends for door in _doors_on(state, key).values() if door.see_through)
    latest = state.kept(_Latest, (), lambda _: _Latest())
    last = latest.layout
    wanted = field.terrain, field.dark, walls, grilles
    if last and (last.floor.terrain, last.floor.dark, last.walls, last.grilles) == wanted:
        return last
    made = latest.layout = Layout(Floor(field.terrain, field.dark), walls, last, grilles)
    return made


def layout_on(state: State, key: str) -> Layout:
    """The layout of a battle map. A secret door is a wall in it until it is found."""
    return state.kept(("layout", key), LAID_OUT, lambda state: _laid_out(state, key))


def _underfoot(state: State) -> Layout:
    return layout_on(state, current_map(state).key)


def layout_of(state: State) -> Layout:
    """The layout of the battle map that the party is on."""
    return state.kept(layout_of, _UNDERFOOT, _underfoot)


def secret_doors(state: State, key: str) -> list[Door]:
    """The secret doors of a battle map that are not found yet."""
    found = found_doors(state, key).doors
    return [door for door in _doors_on(state, key).values() if door.secret and door.key not in found]


def _doors_on(state: State, key: str) -> Mapping[str, Door]:
    def built(state: State) -> dict[str, Door]:
        return {door.key: door for door in doors_of(state, state.get(BattleMap, key))}

    return state.kept(("doors", key), (BattleMap, Walls), built)


def doors_by_key(state: State) -> Mapping[str, Door]:
    """The doors of the battle map that the party is on, the secret ones too."""
    return _doors_on(state, current_map(state).key)


def door_at(state: State, ends: Segment) -> Door | None:
    return next((door for door in doors_by_key(state).values() if door.ends == ends), None)


def door_keys(state: State, doors: Doors) -> tuple[str, ...]:
    return tuple(
        sorted(key for key, door in doors_by_key(state).items() if door.ends in doors) if doors else ()
    )


def _doors(state: State, keys: tuple[str, ...]) -> Doors:
    """The ends of the doors with these keys, without any that have been erased."""
    doors = doors_by_key(state) if keys else {}
    return frozenset(doors[key].ends for key in keys if key in doors) or NO_DOORS


def _open_doors(state: State) -> Doors:
    progress = state.find(MapProgress, current_map(state).key)
    return _doors(state, progress.open_doors) if progress else NO_DOORS


def open_doors(state: State) -> Doors:
    return state.kept(open_doors, _IN_PLAY, _open_doors)


def _pieces(state: State) -> list[Piece]:
    """The living who stand on the map."""
    placed = (*state.by_key(Fighter.entity).values(), *state.by_key(Figure.entity).values())
    return [
        Piece(it, Footprint(cast(Figure, piece).cell, it.size), getattr(piece, "given_away", False))
        for piece in placed
        if (it := state.find(Character, piece.key)) and it.alive
    ]


def lights_of(state: State, character: Character) -> list[Card]:
    """The cards that the character carries that give light, the brightest first."""
    cards = (state.get(Card, key) for key in dict.fromkeys(item.card for item in belongings(character)))
    return sorted((card for card in cards if card.light), key=lambda card: -card.light)


def carried_light(state: State, character: Character) -> int:
    """The radius of the light that the character has lit, or 0."""
    is_carried = character.lit and any(item.card == character.lit for item in belongings(character))
    return state.get(Card, character.lit).light if character.lit and is_carried else 0


def sight_in_the_dark(state: State, character: Character, stands: Footprint) -> Mask:
    """The cells that it sees without light."""
    radius = max(FELT, min(WIDEST_LIGHT, sheets_of(state).darkvision(state, character)))
    layout, doors = layout_of(state), open_doors(state)
    return reduce(or_, (layout.glow(cell, radius, doors) for cell in stands.cells))


def _lines_of_sight(state: State, pieces: list[Piece]) -> Mask:
    layout, doors = layout_of(state), open_doors(state)
    eyes = (layout.sight_from(it.stands, doors) for it in pieces if it.character.side == "party")
    return reduce(or_, eyes, 0)


def _lamps(state: State, pieces: list[Piece], lines: Mask) -> list[Lamp]:
    """The lights that may shine on these cells. A foe's counts only while nothing else hides the foe."""
    layout, lamps = layout_of(state), [Lamp(light.cell, light.radius) for light in here(state, Light)]
    for character, stands, _ in pieces:
        if (radius := carried_light(state, character)) and (
            character.side == "party" or (not character.hidden and lines & layout.mask(stands))
        ):
            lamps.append(Lamp(stands.corner, radius))
    return [lamp for lamp in lamps if lines & layout.disc(*lamp)]


class Lighting(NamedTuple):
    """The light along the party's lines of sight."""

    lamps: list[Lamp]
    lit: Mask
    seen: Mask


def _lighting(state: State, pieces: list[Piece]) -> Lighting:
    layout, doors, lines = layout_of(state), open_doors(state), _lines_of_sight(state, pieces)
    lamps = _lamps(state, pieces, lines)
    seen = lit = lines & reduce(or_, (layout.glow(*lamp, doors) for lamp in lamps), 0)
    for character, stands, given_away in pieces:
        if character.side == "party":
            seen |= sight_in_the_dark(state, character, stands)
        elif given_away:
            seen |= lines & layout.mask(stands)
    return Lighting(lamps, lit, layout.with_masonry(seen))


def lighting(state: State) -> Lighting:
    """What is lit and seen on a dark map. It is cached, since every question about every foe comes here."""
    kinds = (*_PEOPLED, Light, Card, Stat, Talent, RuleSet)
    return state.kept(lighting, kinds, lambda state: _lighting(state, _pieces(state)))


def party_sight(state: State) -> Mask:
    layout = layout_of(state)
    if not layout.hides:
        return layout.everything
    if layout.floor.dark:
        return lighting(state).seen
    return state.kept(party_sight, _PEOPLED, lambda state: _lines_of_sight(state, _pieces(state)))


def sights_on_the_way(state: State, hero: Character, path: list[Cell]) -> Iterator[Mask]:
    """What the party would see with this hero on each of these cells."""
    others = [piece for piece in _pieces(state) if piece.character.key != hero.key]
    for cell in path:
        pieces = [*others, Piece(hero, Footprint(cell, hero.size), False)]
        yield _lighting(state, pieces).seen if current_map(state).dark else _lines_of_sight(state, pieces)


def is_in_sight(state: State, character: Character) -> bool:
    if piece_of(state, character.key) is None:
        return False
    layout = layout_of(state)
    return not layout.hides or bool(party_sight(state) & layout.mask(footprint_of(state, character)))


def remembered(state: State) -> Mask:
    layout, progress = layout_of(state), progress_on_map(state)
    if not layout.hides:
        return layout.everything
    return int(progress.seen, 16) if progress.size == (layout.width, layout.height) else 0


def known_cells(state: State) -> Mask:
    return party_sight(state) | remembered(state)


def doors_thought_open(state: State, sight: Mask) -> Doors:
    """The doors that the party takes for open: those in sight as they are, the rest as last seen."""
    were_open, are_open = _doors(state, progress_on_map(state).left_open), open_doors(state)
    if were_open == are_open:
        return are_open
    watched = frozenset(layout_of(state).doors_in(sight))
    return (were_open - watched) | (are_open & watched)


def remember(draft: Draft, glimpsed: Mask = 0) -> None:
    """Keep what the party sees now, and what it has `glimpsed` on its way here."""
    layout = layout_of(draft)
    if layout.hides:
        left_open = door_keys(draft, doors_thought_open(draft, party_sight(draft) | glimpsed))
        seen, size = f"{known_cells(draft) | glimpsed:x}", (layout.width, layout.height)
        draft.put(progress_on_map(draft).but(seen=seen, size=size, left_open=left_open))
