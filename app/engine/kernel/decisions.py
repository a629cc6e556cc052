"""A pause is data: a stored question, together with the steps still to run after its answer."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, cast

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from app.engine.kernel.seats import Seat
from app.engine.kernel.values import Extra, Json, Value
from app.engine.kernel.world import Entity, State

if TYPE_CHECKING:
    from app.engine.kernel.transaction import Transaction


class Stored(Value):
    """Work in progress that can wait in a decision. `stored_as` is part of the save format."""

    stored_as: ClassVar[str]


def _load(data: Any, info: ValidationInfo) -> Stored:
    """The context is the registry's steps by name."""
    if isinstance(data, Stored):
        return data
    fields = dict(data)
    steps = cast("Mapping[str, type[Stored]]", info.context)
    return steps[fields.pop("type")].model_validate(fields, context=steps)


def _dump(stored: Stored) -> Json:
    return {"type": stored.stored_as, **stored.model_dump(mode="json")}


class Step(Stored):
    """Something left to do. The table may have changed while it waited, so it checks before it acts."""

    @abstractmethod
    def run(self, game: "Transaction") -> None: ...


class Question(Stored):
    kind: ClassVar[str]
    options: ClassVar[tuple[str, ...]]
    # Whose question it is, as views name it.
    asked_of: ClassVar[str] = "gm"

    def is_for(self, state: State, player: Seat) -> bool:
        """Whether this player may answer. The GM always may."""
        return False

    def stands(self, state: State) -> bool:
        """False once there is no point in asking: whoever was asked has been removed, say."""
        return True

    def details(self, state: State, seat: Seat) -> Extra:
        """What this seat may know while the question is open."""
        return {}

    @abstractmethod
    def answered(self, game: "Transaction", option: str) -> None: ...


Steps = tuple[Annotated[Step, PlainValidator(_load), PlainSerializer(_dump)], ...]


class Decision(Entity):
    entity = "decision"
    is_sequential = True
    question: Annotated[Question, PlainValidator(_load), PlainSerializer(_dump)]
    then: Steps = ()
    asked_at: int
    action: int | None
