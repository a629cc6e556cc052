"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): a picture with its grid, walls, doors, windows and lights."""

import base64
import math
import re
from collections.abc import Callable
from io import BytesIO
from itertools import pairwise
from typing import Annotated, Any

from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile
from pydantic import BaseModel, Field, FiniteFloat

from app.engine.geometry.cells import Cell
from app.engine.geometry.walls import LARGEST_SIDE, Point
from app.engine.kernel.refusal import Invalid
from app.engine.model.card import WIDEST_LIGHT
from app.engine.model.fixtures import Light
from app.importers.decoding import validated
from app.importers.limits import MOST_CELLS_A_SIDE, MOST_PIXELS, MOST_WALL_POINTS, require_at_most
from app.importers.maps.plans import BattlePlan, Picture, Segment
from app.importers.notes import excerpt, note

_PLACES = 4
_FARTHEST = 1e9
# Base64 has no dot or colon, and a picture's path or address has one.
_PATH = re.compile(r"(?!data:).{0,2000}[.:]")
# AARRGGBB, or RRGGBB.
_COLOUR = re.compile(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
# The least mean of red, green and blue in the ambient light of a map that needs no lamps.
_DAYLIGHT = 160
_FORMATS: dict[bytes, Callable[[BytesIO], ImageFile]] = {
    b"\x89P": PngImageFile,
    b"RI": WebPImageFile,
    b"\xff\xd8": JpegImageFile,
}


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
    # It says only whether the map is dark, so no form of it is worth a refusal.
    environment: Any = None
    image: str | None = None


def is_uvtt(document: Any) -> bool:
    return isinstance(document, dict) and ("resolution" in document or "line_of_sight" in document)


def map_from(document: Any) -> BattlePlan:
    file = validated(_File, document, "import_bad_map")
    size, origin = file.resolution.map_size, file.resolution.map_origin or _Point(x=0, y=0)
    extent = round(size.x, _PLACES), round(size.y, _PLACES)
    if not all(0 < side <= MOST_CELLS_A_SIDE for side in extent):
        raise Invalid("import_bad_grid", width=f"{size.x:g}", height=f"{size.y:g}", most=MOST_CELLS_A_SIDE)
    walls, objects, portals = file.line_of_sight or [], file.objects_line_of_sight or [], file.portals or []
    require_at_most(sum(map(len, walls + objects)) + 2 * len(portals), MOST_WALL_POINTS, "walls")
    frame = _Frame(origin, extent)
    doors = frame.segments([[door.bounds[0], door.bounds[-1]] for door in portals if door.closed])
    open_portals = frame.segments([[it.bounds[0], it.bounds[-1]] for it in portals if not it.closed])
    openings_outside = frame.outside
    inner_walls, inner_objects = frame.segments(walls), frame.segments(objects)
    path = file.image if file.image and _PATH.match(file.image) else None
    picture = _picture(file.image) if file.image and not path else None
    warnings = []
    if max(extent) > LARGEST_SIDE:
        warnings.append(note("too_large_to_make", most=LARGEST_SIDE))
    if frame.outside:
        warnings.append(
            note("outside_picture", walls=frame.outside - openings_outside, doors=openings_outside)
        )
    if not (inner_walls or inner_objects):
        warnings.append(note("no_walls"))
    lights = frame.lights(file.lights or [])
    is_dark = bool(lights) and not _is_daylit(file.environment)
    if lights:
        warnings.append(note("made_dark" if is_dark else "lights", n=min(len(lights), Light.most_on_a_map)))
    if len(lights) > Light.most_on_a_map:
        warnings.append(note("too_many_lights", n=len(lights) - Light.most_on_a_map))
    if path:
        warnings.append(note("picture_elsewhere", path=excerpt(path, 120)))
    elif picture is None:
        warnings.append(note("no_picture"))
    elif not math.isclose(picture.width / size.x, picture.height / size.y, rel_tol=0.02):
        warnings.append(note("picture_shape", width=picture.width, height=picture.height))
    return BattlePlan(
        extent,
        walls=inner_walls,
        object_walls=inner_objects,
        doors=doors,
        open_portals=open_portals,
        lights=lights[: Light.most_on_a_map],
        furnishing={"dark": is_dark},
        picture=picture,
        wants_picture=picture is None,
        counts={
            "walls": len(inner_walls) + len(inner_objects),
            "openings": len(doors) + len(open_portals),
            "open_portals": len(open_portals),
        },
        warnings=tuple(warnings),
    )


def _is_daylit(environment: Any) -> bool:
    ambient = environment.get("ambient_light") if isinstance(environment, dict) else None
    colour = _COLOUR.fullmatch(str(ambient))
    return colour is not None and sum(bytes.fromhex(colour[1])) >= 3 * _DAYLIGHT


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
            return Picture(data, image.width, image.height)
    except (LookupError, OSError, SyntaxError, ValueError):
        raise Invalid("import_bad_picture") from None
