"""What people draw on a map: lines, words, props and area templates."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.seats import Seat
from app.engine.kernel.values import Key, Value
from app.engine.kernel.world import Entity, State
from app.engine.model.fight import Exploration, Fight
from app.engine.model.party import Party

DrawingKind = Literal["pen", "text", "prop", "circle", "cone", "line"]
Ink = Literal["red", "blue", "green", "violet", "black"]
# In cells, from the map's top left corner.
Coordinate = Annotated[
    float, Field(ge=-10, le=1000, allow_inf_nan=False), AfterValidator(lambda it: round(it, 2))
]


class Sketch(Value):
    kind: DrawingKind
    # A pen's whole stroke, a template's start and end, or where a text or a prop stands.
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=1, max_length=300)]
    ink: Ink = "red"
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)] = ""
    icon: Key | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.kind != "pen" and len(self.points) != (1 if self.kind in ("text", "prop") else 2):
            raise ValueError(Invalid("drawing_needs_points", field="points"))
        if (needed := {"text": "text", "prop": "icon"}.get(self.kind)) and not getattr(self, needed):
            raise ValueError(Invalid("drawing_needs_content", field=needed))
        return self


class Drawing(Entity, Sketch):
    entity = "drawing"
    is_edited = True

    # As `canvas_of` names it.
    canvas: str
    author: Key
    shared: bool

    def is_seen_by(self, seat: Seat) -> bool:
        return self.shared or seat.is_among([self.author])


def canvas_of(state: State, on: Literal["world", "field"]) -> str | None:
    """The map that the party is on. Each fight in the open has a field of its own."""
    if on == "world":
        return f"world/{state.get(Party).map}"
    if exploration := state.find(Exploration):
        return f"field/{exploration.field}"
    fight = state.find(Fight)
    return f"open/{fight.started}" if fight else None
