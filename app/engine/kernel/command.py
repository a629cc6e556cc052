"""What every command shares. A feature lists those that it offers."""

from abc import abstractmethod
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from app.engine.kernel.refusal import Forbidden
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.validating import check_lengths_first
from app.engine.kernel.values import Count, Json, Number, Value
from app.engine.kernel.world import State


class Command(Value):
    """An edit, or talk. It works during a pause, and only `revert` takes it back."""

    type: ClassVar[str]
    players_may: ClassVar[bool] = False
    # What it acts on. It is stale if that has changed since `expect`.
    scope: ClassVar[str | None] = None
    # Only its sender may take it back, and the GM's history lists it only if the GM was told of it.
    is_personal: ClassVar[bool] = False

    id: Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f]+$", max_length=100)] | None = None
    expect: Count | None = None
    # After an edit has collided: keep this one's side against the changes up to this seq.
    overwrite: Count | None = None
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

    def screen(self, game: Transaction) -> str | None:
        """Whose Undo takes it back, beside the table's. It is asked after the command has run."""
        return game.system.registry.screens.get(self.type)

    def may_collide(self, state: State) -> bool:
        """Whether it is an edit that was made from an earlier state."""
        return self.expect is not None and self.expect < state.seq

    def as_sent(self) -> Json:
        return {"type": self.type, **self.model_dump(mode="json", exclude_unset=True)}

    @abstractmethod
    def run(self, game: Transaction) -> None: ...


class Action(Command):
    """Play: one step of undo."""

    # The GM's corrections go through while a decision is pending. Moves in the game wait for it.
    works_in_pause: ClassVar[bool] = False

    def may_collide(self, state: State) -> bool:
        return False

    def action(self, game: Transaction) -> int:
        """The action that this command belongs to: its own, unless it continues another."""
        return game.seq
