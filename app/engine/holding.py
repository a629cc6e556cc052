"""The holding screen, which the GM draws over the watch page and the stream's panels."""

from typing import Annotated

from pydantic import StrictBool, StringConstraints

from app.engine.command import Command
from app.engine.game import Game
from app.engine.values import Json
from app.engine.views import Look, section
from app.engine.world import Entity

Message = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]


class Holding(Entity):
    entity = "holding"
    on: bool = False
    message: Message = ""


class SetHolding(Command):
    """Show spectators the holding screen, or the game again. A message that is left out stays as it was."""

    type = "set_holding"

    on: StrictBool
    message: Message | None = None

    def run(self, game: Game) -> None:
        holding = game.find(Holding) or Holding()
        game.put(holding.but(**self.model_dump(include={"on", "message"}, exclude_none=True)))


@section(in_view=True)
def holding(look: Look) -> Json:
    """A message that is not on show is the GM's draft."""
    found = look.world.find(Holding) or Holding()
    return {"on": found.on, "message": found.message if found.on or look.seat.is_gm else ""}
