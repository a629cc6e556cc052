"""Watabou's One Page Dungeon, as JSON: rectangles of floor, with a door in some of the single cells."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BaseModel, Field, FiniteFloat

from app.engine.geometry.cells import Cell
from app.engine.geometry.walls import LARGEST_SIDE, joined
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import LONGEST_NAME
from app.engine.kernel.values import Json
from app.engine.model.fixtures import Pin, Stairs
from app.importers.decoding import clean, validated
from app.importers.limits import require_at_most
from app.importers.maps.plans import BattlePlan, Segment, require_battle_size
from app.importers.notes import Note, excerpt, listed, note

MOST_PARTS = 2000
_LONGEST_PIN = 20_000
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
# Half a column's width. It stands on a corner of four cells, so it bars only the diagonals between them.
_COLUMN = 0.16

# The file's types of door. Those with no door are an open way, a narrow one, and steps within the level.
_OPEN_WAYS, _ENTRANCE, _STAIRS_DOWN, _SECRET = (0, 2, 9), 3, 8, 6
_PORTCULLIS = 4
# With it a double door, which the notes give a keyhole, and a barred door.
_LOCKED = (_PORTCULLIS, 5, 7)
_KNOWN = (1, *_OPEN_WAYS, _ENTRANCE, _STAIRS_DOWN, _SECRET, *_LOCKED)

_Whole = Annotated[int, Field(ge=-(10**6), le=10**6)]
_Length = Annotated[int, Field(ge=1, le=10**6)]


class _Point(BaseModel):
    x: FiniteFloat
    y: FiniteFloat


class _Cell(BaseModel):
    x: _Whole
    y: _Whole


class _Rect(_Cell):
    w: _Length
    h: _Length
    rotunda: bool = False


class _Door(_Cell):
    # The way that it is passed by one who comes from the entrance.
    dir: _Point
    type: int = 1


class _Note(BaseModel):
    text: str
    ref: str | int = ""
    pos: _Point


class _File(BaseModel):
    title: str | None = None
    story: str | None = None
    rects: list[_Rect] = Field(min_length=1, fail_fast=True)
    doors: list[_Door] = Field([], fail_fast=True)
    notes: list[_Note] = Field([], fail_fast=True)
    columns: list[_Point] = Field([], fail_fast=True)
    water: list[_Cell] = Field([], fail_fast=True)


def is_dungeon(document: Any) -> bool:
    return isinstance(document, dict) and "rects" in document and not {"doors", "story"}.isdisjoint(document)


def dungeon_from(document: Any) -> BattlePlan:
    file = validated(_File, document, "import_bad_map")
    require_at_most(max(len(file.rects), len(file.doors), len(file.columns)), MOST_PARTS, "dungeon_parts")
    # One pin is kept for the story.
    require_at_most(len(file.notes), Pin.most_on_a_map - 1, "dungeon_notes")
    floor = _Floor(file.rects)
    ways = {floor.cell(door): door for door in file.doors if floor.cell(door) in floor.cells}
    stairs = [cell for cell, door in ways.items() if door.type in (_ENTRANCE, _STAIRS_DOWN)]
    require_at_most(len(stairs), Stairs.most_on_a_map, "dungeon_stairs")
    entrances = [cell for cell in stairs if ways[cell].type == _ENTRANCE]
    start = next(floor.beside(entrances[0]), entrances[0]) if entrances else floor.middle(file.rects[0])
    # For the story's pin, which the party's own mark would cover.
    aside = next((cell for cell in floor.beside(start) if cell not in ways), start)
    shut = {
        cell: door for cell, door in ways.items() if door.type not in (*_OPEN_WAYS, _ENTRANCE, _STAIRS_DOWN)
    }
    doors = _doors(floor, shut, [start, *entrances])
    columns = {corner for column in file.columns if (corner := floor.inner_corner(column))}
    water = floor.cells & set(map(floor.cell, file.water))
    notes = [it for it in file.notes if clean(it.text).strip()]
    counts = {
        "openings": len(shut),
        "secret_doors": sum(door.type == _SECRET for door in shut.values()),
        "locked_doors": sum(door.type in _LOCKED for door in shut.values()),
        "stairs": len(stairs),
        "columns": len(columns),
        "water": len(water),
        "notes": len(notes),
    }
    walls = floor.outline()
    plan = BattlePlan(
        floor.size,
        title=excerpt(clean(file.title or ""), LONGEST_NAME),
        walls=walls,
        object_walls=tuple(side for corner in sorted(columns) for side in _column(corner)),
        doors=tuple(doors),
        traits={door: traits for door, traits in doors.items() if traits},
        furnishing={
            "ground": "#",
            "paint": {"o": sorted(floor.cells - water), "s": sorted(water)},
            "starts": {"party": start},
            "place": [*({"stairs": {"cell": cell}} for cell in stairs), *_pins(floor, file, notes, aside)],
        },
        counts={"walls": len(walls), **counts},
        warnings=tuple(_warnings(file, ways, counts)),
    )
    # So that the preview refuses whatever the making would.
    plan.command("doors")
    return plan


class _Floor:
    """The file's cells, moved so that one cell of rock lies all round them."""

    def __init__(self, rects: list[_Rect]) -> None:
        self._left, self._top = min(it.x for it in rects) - 1, min(it.y for it in rects) - 1
        right, bottom = max(it.x + it.w for it in rects) + 1, max(it.y + it.h for it in rects) + 1
        self.size = right - self._left, bottom - self._top
        require_battle_size(*self.size)
        # Rooms do not overlap, so more than this is no dungeon, and would only take long.
        if sum(it.w * it.h for it in rects) > 2 * LARGEST_SIDE**2:
            raise Invalid("import_bad_map", path="rects")
        self.cells = {cell for rect in rects for cell in self._inside(rect)}
        for rect in rects:
            if rect.rotunda:
                self._round_off(rect)

    def cell(self, at: _Cell | _Point) -> Cell:
        return math.floor(at.x) - self._left, math.floor(at.y) - self._top

    def middle(self, rect: _Rect) -> Cell:
        x, y = self.cell(rect)
        return self.nearest((x + rect.w // 2, y + rect.h // 2))

    def nearest(self, cell: Cell) -> Cell:
        if cell in self.cells:
            return cell
        return min(self.cells, key=lambda it: (abs(it[0] - cell[0]) + abs(it[1] - cell[1]), it))

    def beside(self, cell: Cell) -> Iterator[Cell]:
        return (near for dx, dy in _SIDES if (near := (cell[0] + dx, cell[1] + dy)) in self.cells)

    def inner_corner(self, at: _Point) -> Cell | None:
        """The nearest corner of cells, if there is floor all round it."""
        x, y = round(at.x) - self._left, round(at.y) - self._top
        return (x, y) if self.cells >= {(x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1)} else None

    def outline(self) -> tuple[Segment, ...]:
        """All of it is drawn as walls, which hide the rock. A secret door is then a wall like any other."""
        edges = (
            _edge(cell, (dx, dy))
            for cell in self.cells
            for dx, dy in _SIDES
            if (cell[0] + dx, cell[1] + dy) not in self.cells
        )
        return tuple((ends[:2], ends[2:]) for _, ends in joined(("wall", (*a, *b)) for a, b in edges))

    def _inside(self, rect: _Rect) -> set[Cell]:
        x, y = self.cell(rect)
        return {(x + dx, y + dy) for dx in range(rect.w) for dy in range(rect.h)}

    def _round_off(self, rect: _Rect) -> None:
        """It stays square if a way leads into one of its corners."""
        room, (x, y) = self._inside(rect), self.cell(rect)
        corners = {
            (u, v)
            for u, v in room
            if math.hypot((u + 0.5 - x) / rect.w - 0.5, (v + 0.5 - y) / rect.h - 0.5) > 0.5
        }
        if all(near in room for cell in corners for near in self.beside(cell)):
            self.cells -= corners


def _edge(cell: Cell, side: Cell) -> Segment:
    x, y = cell[0] + (side[0] > 0), cell[1] + (side[1] > 0)
    return (x, y), (x + (not side[0]), y + (not side[1]))


def _column(corner: Cell) -> Iterator[Segment]:
    points = [(corner[0] + dx * _COLUMN, corner[1] + dy * _COLUMN) for dx, dy in _SIDES]
    return pairwise([*points, points[0]])


def _doors(floor: _Floor, shut: dict[Cell, _Door], starts: list[Cell]) -> dict[Segment, Json]:
    """Each lies in the wall of the room before it. A secret one leaves no niche where the party can be."""
    secrets = _secrets_before(floor, {cell for cell, door in shut.items() if door.type == _SECRET}, starts)
    doors: dict[Segment, Json] = {}
    for (x, y), door in shut.items():
        # The side that the party comes from is first.
        around = ((u - x, v - y) for u, v in floor.beside((x, y)))
        sides = sorted(around, key=lambda side: side[0] * door.dir.x + side[1] * door.dir.y)
        if door.type == _SECRET:
            behind = {(u, v): secrets.get((x + u, y + v), math.inf) for u, v in sides}
            doors |= {
                _edge((x, y), it): {"secret": True} for it in sides if behind[it] == min(behind.values())
            }
        elif sides:
            traits = {"locked": door.type in _LOCKED, "see_through": door.type == _PORTCULLIS}
            doors.setdefault(_edge((x, y), sides[0]), {name: it for name, it in traits.items() if it})
    return doors


def _secrets_before(floor: _Floor, secret: set[Cell], starts: list[Cell]) -> dict[Cell, int]:
    """For each cell, the fewest secret doors that must be found to come to it."""
    fewest: dict[Cell, int] = {}
    queue = deque((cell, 0) for cell in starts)
    while queue:
        cell, passed = queue.popleft()
        if cell not in fewest:
            fewest[cell] = passed
            queue.extendleft((near, passed) for near in floor.beside(cell) if near not in secret)
            queue.extend((near, passed + 1) for near in floor.beside(cell) if near in secret)
    return fewest


def _pins(floor: _Floor, file: _File, notes: list[_Note], story_cell: Cell) -> Iterator[Json]:
    """Notes tell of what is hidden, and the story of what is rumoured, so none of it is read out."""
    texts: dict[Cell, list[str]] = defaultdict(list)
    if story := clean(file.story or "").strip():
        texts[story_cell].append(story)
    for it in notes:
        texts[floor.nearest(floor.cell(it.pos))].append(clean(f"{it.ref}. {it.text}" if it.ref else it.text))
    for cell, parts in texts.items():
        text = "\n\n".join(parts)
        require_at_most(len(text), _LONGEST_PIN, "letters_in_a_note")
        yield {"pin": {"cell": cell, "text": text}}


def _warnings(file: _File, ways: dict[Cell, _Door], counts: dict[str, int]) -> Iterator[Note]:
    types = {door.type for door in ways.values()}
    if _ENTRANCE not in types:
        yield note("no_entrance")
    if counts["locked_doors"]:
        yield note("doors_locked")
    if _STAIRS_DOWN in types:
        yield note("stairs_lead_out")
    if unknown := sorted(types.difference(_KNOWN)):
        yield note("door_types_unknown", types=listed(unknown))
    if strays := len(file.doors) - len(ways):
        yield note("doors_in_rock", n=strays)
