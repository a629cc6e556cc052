"""A pause is data: a stored question, together with the steps still to run after its answer."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import PlainSerializer, PlainValidator

from app.engine.seats import Seat
from app.engine.values import Json, Value
from app.engine.world import Entity, State

if TYPE_CHECKING:
    from app.engine.decisions import Answer
    from app.engine.game import Game

_STORED: dict[str, type["Stored"]] = {}


class Stored(Value):
    """Work in progress that can wait in a decision. `stored_as` is part of the save format."""

    stored_as: ClassVar[str]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "stored_as" in vars(cls):
            _STORED[cls.stored_as] = cls


def _load(data: Any) -> Stored:
    if isinstance(data, Stored):
        return data
    fields = dict(data)
    return _STORED[fields.pop("type")].model_validate(fields)


def _dump(stored: Stored) -> Json:
    return {"type": stored.stored_as, **stored.model_dump(mode="json")}


class Step(Stored):
    """Something left to do. The table may have changed while it waited, so it checks before it acts."""

    @abstractmethod
    def run(self, game: "Game") -> None: ...


class Question(Stored):
    kind: ClassVar[str]
    options: ClassVar[tuple[str, ...]]
    asked_of: ClassVar[Literal["gm", "party", "character"]]

    @property
    def character(self) -> str | None:
        """Who is being asked, when it is one character."""
        return None

    def stands(self, state: State) -> bool:
        """False once there is no point in asking: the GM removed the defender, say."""
        return True

    def details(self, state: State, seat: Seat) -> Json:
        """What this seat may know while the question is open."""
        return {}

    @abstractmethod
    def answered(self, game: "Game", answer: "Answer") -> None: ...


Steps = tuple[Annotated[Step, PlainValidator(_load), PlainSerializer(_dump)], ...]


class Decision(Entity):
    entity = "decision"
    question: Annotated[Question, PlainValidator(_load), PlainSerializer(_dump)]
    then: Steps = ()
    asked_at: int
    action: int | None
