"""Talk at the table."""

from typing import Annotated

from pydantic import StringConstraints

from app.engine.command import Command
from app.engine.game import Game
from app.engine.seats import GM, Seat
from app.engine.values import Key


class Say(Command):
    """Say something to everyone, or whisper it to `gm` or to a seat."""

    type = "say"
    players_may = True

    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]
    to: Key | None = None

    def run(self, game: Game) -> None:
        speaker = {"seat": game.seat.key, "name": game.seat.name}
        if self.to is None:
            game.emit("said", speaker=speaker, text=self.text)
            return
        listener = GM if self.to == GM.key else game.get(Seat, self.to)
        to = {"seat": listener.key, "name": listener.name}
        game.emit("said", audience=(game.seat.key, listener.key), speaker=speaker, to=to, text=self.text)
