"""What a map's file was read as. Making it is one command, and so one step of undo."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from app.engine.geometry.cells import Cell, Rows
from app.engine.geometry.grid import Grid
from app.engine.geometry.walls import LARGEST_SIDE, Kind, Point, Wall
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.values import Json
from app.engine.rules.battle_maps.editing import CreateBattleMap, checked_walls
from app.engine.rules.maps.editing import CreateMap
from app.importers.notes import Note

# In cells from the map's top left corner. Cell (0, 0) spans from (0, 0) to (1, 1).
Segment = tuple[Point, Point]
OpenPortals = Literal["windows", "doors"]


class Picture(NamedTuple):
    """Its header is checked and its size is within the limit. Its pixels have not been decoded."""

    data: bytes
    width: int
    height: int


@dataclass(frozen=True)
class BattlePlan:
    # What the picture covers, in cells. It need not be whole.
    extent: Point
    title: str = ""
    walls: tuple[Segment, ...] = ()
    # Outlines of furniture, pillars and trees, which block sight as walls do.
    object_walls: tuple[Segment, ...] = ()
    doors: tuple[Segment, ...] = ()
    # Windows from some exporters and open doors from others, so the GM says which.
    open_portals: tuple[Segment, ...] = ()
    # Each one's cell and radius.
    lights: tuple[tuple[Cell, int], ...] = ()
    # The traits of those doors that are locked or secret.
    traits: Mapping[Segment, Json] = field(default_factory=dict)
    # More fields of `create_battle_map`.
    furnishing: Json = field(default_factory=dict)
    picture: Picture | None = field(default=None, repr=False)
    wants_picture: bool = False
    # What the preview counts, by its name in the report.
    counts: Mapping[str, int] = field(default_factory=dict)
    warnings: tuple[Note, ...] = ()

    @property
    def grid(self) -> Cell:
        return math.ceil(self.extent[0]), math.ceil(self.extent[1])

    def command(self, open_portals: OpenPortals) -> Json:
        """But for its name and picture. It is checked here, to be refused before any tile is cut."""
        width, height = self.grid
        require_battle_size(width, height)
        are_doors = open_portals == "doors"
        kinds: list[tuple[Kind, tuple[Segment, ...]]] = [
            ("wall", self.walls + self.object_walls),
            ("door", self.doors),
            ("door" if are_doors else "window", self.open_portals),
        ]
        drawn: list[Wall] = [(kind, (*start, *end)) for kind, segments in kinds for start, end in segments]
        traits = {door: {"starts_open": True} for door in self.open_portals if are_doors} | dict(self.traits)
        return {
            "type": CreateBattleMap.type,
            "width": width,
            "height": height,
            "ground": "o",
            "walls": sorted(checked_walls(drawn, width, height)),
            "lights": [{"cell": cell, "radius": radius} for cell, radius in self.lights],
            "doors": [
                {"door": ends, **its}
                for (start, end), its in traits.items()
                for _, ends in checked_walls([("door", (*start, *end))], width, height)
            ],
            **self.furnishing,
        }


@dataclass(frozen=True)
class WorldPlan:
    cells: Grid
    terrain: Rows
    barriers: Rows
    lines: tuple[Json, ...]
    places: tuple[Json, ...]
    counts: Mapping[str, int]
    warnings: tuple[Note, ...]

    @property
    def grid(self) -> Cell:
        return len(self.terrain[0]), len(self.terrain)

    def command(self) -> Json:
        """But for its name."""
        width, height = self.grid
        layers = {name: getattr(self, name) for name in ("terrain", "barriers", "lines", "places")}
        return {"type": CreateMap.type, "grid": self.cells, "width": width, "height": height, **layers}


ImportedMap = BattlePlan | WorldPlan


def require_battle_size(width: int, height: int) -> None:
    if max(width, height) > LARGEST_SIDE:
        raise Invalid("battle_map_too_large", width=width, height=height, most=LARGEST_SIDE)
