"""A GM's own picture under a grid."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints

from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import Grid
from app.engine.kernel.values import Value

LONGEST_PICTURE_SIDE = 65_535

Pixels = Annotated[int, Field(strict=True, ge=1, le=LONGEST_PICTURE_SIDE)]
Offset = Annotated[float, Field(ge=-LONGEST_PICTURE_SIDE, le=LONGEST_PICTURE_SIDE, allow_inf_nan=False)]
Scale = Annotated[float, Field(ge=1, le=LONGEST_PICTURE_SIDE, allow_inf_nan=False)]


class Backdrop(Value):
    picture: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
    width: Pixels
    height: Pixels
    # The pixel under the grid's top left corner.
    origin: tuple[Offset, Offset] = (0, 0)
    # Pixels from a cell's centre to its neighbour's, across and down. They differ if the picture is squashed.
    scale: tuple[Scale, Scale]


class Veil(NamedTuple):
    """How much of a picture someone may see."""

    backdrop: Backdrop
    grid: Grid
    # Asked in a thread, and about cells beyond the map too.
    is_seen: Callable[[Cell], bool]
