"""What every command shares. A subclass with a `type` is found and offered by `catalogue`."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Literal

from pydantic import Field, StringConstraints

from app.engine.characters.character import require_plays
from app.engine.game import Game
from app.engine.refusal import Forbidden
from app.engine.seats import Seat
from app.engine.validating import check_lengths_first
from app.engine.values import Count, Json, Number, Value
from app.engine.world import State

Scope = Literal["party", "fight", "history"]


class Command(Value):
    """An edit, or talk: it works during a pause, and undo leaves it alone."""

    type: ClassVar[str]
    players_may: ClassVar[bool] = False
    # The field that names the character it is sent for. A player may name only their own.
    acts_for: ClassVar[str | None] = None
    # What it acts on. It is stale if that has changed since `expect`.
    scope: ClassVar[Scope | None] = None

    id: Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f]+$", max_length=100)] | None = None
    expect: Count | None = None
    dice: Annotated[tuple[Number, ...], Field(max_length=1000)] = ()

    @classmethod
    def _adjust(cls, schema: object) -> None:
        super()._adjust(schema)
        check_lengths_first(schema)

    def authorise(self, state: State, seat: Seat) -> None:
        if seat.role == "spectator":
            raise Forbidden("spectators_only_watch")
        if not (seat.is_gm or self.players_may):
            raise Forbidden("gm_only")
        if self.acts_for and (character := getattr(self, self.acts_for)) is not None:
            require_plays(state, seat, character)

    def as_sent(self) -> Json:
        return {"type": self.type, **self.model_dump(mode="json", exclude_unset=True)}

    @abstractmethod
    def run(self, game: Game) -> None: ...


class Action(Command):
    """Play: one step of undo."""

    # The GM's corrections go through while a decision is pending. Moves in the game wait for it.
    works_in_pause: ClassVar[bool] = False

    def action(self, game: Game) -> int:
        """The action that this command belongs to: its own, unless it continues another."""
        return game.seq
