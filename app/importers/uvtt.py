"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): a picture with its grid, walls, doors, windows and lights."""

import base64
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from app.engine.geometry.cells import Cell
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.validating import few_errors
from app.engine.model.fixtures import WIDEST_LIGHT, Light
from app.importers.decoding import decode, load_json
from app.importers.limits import (
    MOST_CELLS_A_SIDE,
    MOST_PIXELS,
    MOST_WALL_POINTS,
    require_at_most,
    require_size,
)
from app.importers.notes import Note, note

# In cells from the picture's top left corner. Cell (0, 0) spans from (0, 0) to (1, 1).
Point = tuple[float, float]
Segment = tuple[Point, Point]

_PLACES = 4
_FARTHEST = 1e9
_FORMATS: dict[bytes, Callable[[BytesIO], ImageFile]] = {
    b"\x89P": PngImageFile,
    b"RI": WebPImageFile,
    b"\xff\xd8": JpegImageFile,
}


class Picture(NamedTuple):
    """Its header is checked and its size is within the limit. Its pixels have not been decoded."""

    data: bytes
    media_type: str
    width: int
    height: int


@dataclass(frozen=True)
class ImportedMap:
    # What the picture covers, in cells. It need not be whole.
    extent: Point
    walls: tuple[Segment, ...]
    # Outlines of furniture, pillars and trees, which block sight as walls do.
    object_walls: tuple[Segment, ...]
    doors: tuple[Segment, ...]
    windows: tuple[Segment, ...]
    # Each one's cell and radius.
    lights: tuple[tuple[Cell, int], ...]
    picture: Picture | None = field(repr=False)
    warnings: tuple[Note, ...]

    @property
    def grid(self) -> tuple[int, int]:
        return math.ceil(self.extent[0]), math.ceil(self.extent[1])


class _Point(BaseModel):
    x: FiniteFloat = Field(ge=-_FARTHEST, le=_FARTHEST)
    y: FiniteFloat = Field(ge=-_FARTHEST, le=_FARTHEST)


_Points = Annotated[list[_Point], Field(fail_fast=True)]


class _Resolution(BaseModel):
    map_origin: _Point | None = None
    map_size: _Point


class _Portal(BaseModel):
    bounds: _Points = Field(min_length=2)
    closed: bool = True


class _Light(BaseModel):
    position: _Point
    range: FiniteFloat


class _File(BaseModel):
    resolution: _Resolution
    line_of_sight: list[_Points] | None = Field(None, fail_fast=True)
    objects_line_of_sight: list[_Points] | None = Field(None, fail_fast=True)
    portals: list[_Portal] | None = Field(None, fail_fast=True)
    lights: list[_Light] | None = Field(None, fail_fast=True)
    image: str | None = None


def read_uvtt(data: bytes) -> ImportedMap:
    """It can take seconds on a large file, so call it away from the event loop."""
    require_size(len(data))
    text = decode(data)
    document = load_json(text) if text.lstrip().startswith("{") else None
    if not is_uvtt(document):
        raise Invalid("import_not_a_map")
    return map_from(document)


def is_uvtt(document: Any) -> bool:
    return isinstance(document, dict) and ("resolution" in document or "line_of_sight" in document)


def map_from(document: Any) -> ImportedMap:
    file = _validated(document)
    size, origin = file.resolution.map_size, file.resolution.map_origin or _Point(x=0, y=0)
    extent = round(size.x, _PLACES), round(size.y, _PLACES)
    if not all(0 < side <= MOST_CELLS_A_SIDE for side in extent):
        raise Invalid("import_bad_grid", width=f"{size.x:g}", height=f"{size.y:g}", most=MOST_CELLS_A_SIDE)
    walls, objects, portals = file.line_of_sight or [], file.objects_line_of_sight or [], file.portals or []
    require_at_most(sum(map(len, walls + objects)) + 2 * len(portals), MOST_WALL_POINTS, "walls")
    frame = _Frame(origin, extent)
    doors = frame.segments([[door.bounds[0], door.bounds[-1]] for door in portals if door.closed])
    windows = frame.segments([[pane.bounds[0], pane.bounds[-1]] for pane in portals if not pane.closed])
    openings_outside = frame.outside
    inner_walls, inner_objects = frame.segments(walls), frame.segments(objects)
    picture = _picture(file.image) if file.image else None
    warnings = []
    if frame.outside:
        warnings.append(
            note("outside_picture", walls=frame.outside - openings_outside, doors=openings_outside)
        )
    if not (inner_walls or inner_objects):
        warnings.append(note("no_walls"))
    if lights := frame.lights(file.lights or []):
        warnings.append(note("lights", n=min(len(lights), Light.most_on_a_map)))
    if len(lights) > Light.most_on_a_map:
        warnings.append(note("too_many_lights", n=len(lights) - Light.most_on_a_map))
    if picture is None:
        warnings.append(note("no_picture"))
    elif not math.isclose(picture.width / size.x, picture.height / size.y, rel_tol=0.02):
        warnings.append(note("picture_shape", width=picture.width, height=picture.height))
    kept = lights[: Light.most_on_a_map]
    return ImportedMap(extent, inner_walls, inner_objects, doors, windows, kept, picture, tuple(warnings))


def _validated(document: Any) -> _File:
    try:
        return _File.model_validate(document)
    except ValidationError as error:
        path = ".".join(map(str, few_errors(error)[0]["loc"]))
        raise Invalid("import_bad_map", path=path) from None


class _Frame:
    """A cropped export still holds the walls of the whole drawing, in that drawing's coordinates."""

    def __init__(self, origin: _Point, extent: Point) -> None:
        self._origin = origin
        self._extent = extent
        self.outside = 0

    def segments(self, lines: list[_Points]) -> tuple[Segment, ...]:
        inside: dict[frozenset[Point], Segment] = {}
        for line in lines:
            points = [_rounded(point.x - self._origin.x, point.y - self._origin.y) for point in line]
            for start, end in pairwise(points):
                if start == end:
                    continue
                if clipped := self._clipped(start, end):
                    inside.setdefault(frozenset(clipped), clipped)
                else:
                    self.outside += 1
        return tuple(inside.values())

    def lights(self, lights: list[_Light]) -> tuple[tuple[Cell, int], ...]:
        """Those on the picture, the widest first. Of several on one cell, the widest stands for them all."""
        radii: dict[Cell, int] = {}
        for light in sorted(lights, key=lambda light: -light.range):
            point = light.position.x - self._origin.x, light.position.y - self._origin.y
            if light.range > 0 and all(0 <= at <= side for at, side in zip(point, self._extent, strict=True)):
                x, y = (
                    min(int(at), math.ceil(side) - 1) for at, side in zip(point, self._extent, strict=True)
                )
                radii.setdefault((x, y), max(1, min(WIDEST_LIGHT, round(light.range))))
        return tuple(radii.items())

    def _clipped(self, start: Point, end: Point) -> Segment | None:
        """Liang and Barsky's method. A wall along the very edge is inside."""
        enters, leaves = 0.0, 1.0
        for begin, finish, side in zip(start, end, self._extent, strict=True):
            if begin != finish:
                near, far = sorted((-begin / (finish - begin), (side - begin) / (finish - begin)))
                enters, leaves = max(enters, near), min(leaves, far)
            elif not 0 <= begin <= side:
                return None
        first, last = (
            _rounded(start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]))
            for share in (enters, leaves)
        )
        return (first, last) if enters < leaves and first != last else None


def _rounded(x: float, y: float) -> Point:
    # Adding zero turns -0.0 into 0.0.
    return round(x, _PLACES) + 0.0, round(y, _PLACES) + 0.0


def _picture(encoded: str) -> Picture:
    if encoded.startswith("data:"):
        encoded = encoded.partition(",")[2]
    try:
        data = base64.b64decode(encoded + "==")
        # Opened by format, since `Image.open` has a lower limit of its own and would try every other format.
        with _FORMATS[data[:2]](BytesIO(data)) as image:
            require_at_most(math.ceil(image.width * image.height / 1e6), MOST_PIXELS // 10**6, "megapixels")
            image.verify()
            return Picture(data, f"image/{image.format}".lower(), image.width, image.height)
    except (LookupError, OSError, SyntaxError, ValueError):
        raise Invalid("import_bad_picture") from None
