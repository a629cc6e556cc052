"""Drawing on the map that the party is on, and erasing."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.campaign import Campaign
from app.engine.model.drawing import Drawing, Sketch, canvas_of

# For each seat, on one map.
MOST_DRAWINGS = 200


def _require_may_draw(state: State, seat: Seat) -> None:
    if not (seat.is_gm or state.get(Campaign).players_draw):
        raise Forbidden("drawing_not_allowed")


class _Drawn(Command):
    players_may = True
    # A private drawing is nobody else's to know of, the GM's history included.
    is_personal = True

    def may_collide(self, state: State) -> bool:
        return False


class Draw(_Drawn, Sketch):
    """Draw `on` the `world` map or the `field` that the party is on. It is private unless `shared`."""

    type = "draw"

    on: Literal["world", "field"]
    shared: StrictBool = True

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        _require_may_draw(state, seat)

    def run(self, game: Transaction) -> None:
        canvas, author = canvas_of(game, self.on), game.seat.key
        if canvas is None:
            raise Refusal("no_fight", field="on")
        own = [drawing for drawing in game.all(Drawing) if drawing.author == author]
        if sum(drawing.canvas == canvas for drawing in own) >= MOST_DRAWINGS:
            raise Refusal("too_many_drawings", most=MOST_DRAWINGS)
        # Those of earlier fights in the open have waited until now, in case the ending was undone.
        for drawing in own if canvas.startswith("open/") else ():
            if drawing.canvas.startswith("open/") and drawing.canvas != canvas:
                game.remove(Drawing, drawing.key)
        sketch = {name: getattr(self, name) for name in Sketch.model_fields}
        game.put(
            Drawing(
                **sketch, key=game.new_key(Drawing, "dr"), canvas=canvas, author=author, shared=self.shared
            )
        )


class _OnDrawings(_Drawn):
    drawings: Annotated[tuple[Key, ...], Field(min_length=1, max_length=2000)]

    def chosen(self, game: Transaction) -> list[Drawing]:
        """One that the seat cannot see is refused as a missing one is."""
        found = [game.find(Drawing, key) for key in self.drawings]
        seen = [drawing for drawing in found if drawing and drawing.is_seen_by(game.seat)]
        if len(seen) < len(found):
            raise Refusal("no_drawing", field="drawings")
        return seen


class EraseDrawings(_OnDrawings):
    """Erase `drawings` of your own. The GM may erase any that is shared."""

    type = "erase_drawings"

    def run(self, game: Transaction) -> None:
        for drawing in self.chosen(game):
            if not (game.seat.is_gm or drawing.author == game.seat.key):
                raise Forbidden("not_your_drawing")
            game.remove(Drawing, drawing.key)


class ShareDrawings(_OnDrawings):
    """Show `drawings` of your own to everyone, or with `shared` false to nobody else."""

    type = "share_drawings"

    shared: StrictBool = True

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        _require_may_draw(state, seat)

    def run(self, game: Transaction) -> None:
        for drawing in self.chosen(game):
            if drawing.author != game.seat.key:
                raise Forbidden("not_your_drawing")
            game.put(drawing.but(shared=self.shared))
