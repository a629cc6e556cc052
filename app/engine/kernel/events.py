"""What happened, as data. It becomes a sentence in the reader's language only when it is shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, TypeVar

from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.text import Text
from app.engine.kernel.values import Json, Value

# The keys of the seats that hear an event, or None for everyone.
Audience = tuple[str, ...] | None
EVERYONE: Audience = None
GM_ONLY: Audience = (GM.key,)


class Event(Value):
    """`type` and the fields are part of the save format. A field that was not given is left out."""

    type: ClassVar[str]
    # Whether it tells the table something that taking it back could not make them forget.
    reveals: ClassVar[bool] = False
    # The fields that tell what its dice showed, which only the GM gets if they were thrown `behind_screen`.
    dice_fields: ClassVar[tuple[str, ...]] = ()

    behind_screen: bool = False

    def is_thrown_by_gm(self) -> bool | None:
        """None if its dice are those of whoever is acting."""
        return None

    def without_dice(self, told: Json) -> Json:
        kept = {
            name: value for name, value in told.items() if name not in (*self.dice_fields, "behind_screen")
        }
        return {**kept, "screened": True}

    def whole(self) -> Json:
        return self.model_dump(include=self.model_fields_set)

    def subject(self) -> Text | None:
        """Whom the history names the action after, if this is its first event."""
        return None

    def secrets(self) -> tuple[str, ...]:
        """The fields that only the GM gets, such as a foe's health in a public blow."""
        return ()

    def public(self) -> Json:
        return self.model_dump(include=self.model_fields_set.difference(self.secrets()))


E = TypeVar("E", bound=Event)


@dataclass
class Logged:
    """An event in the journal, with those who hear it."""

    event: Event
    audience: Audience = EVERYONE

    def heard_by(self, seat: Seat) -> bool:
        return self.audience is None or seat.is_among(self.audience)

    def told_to(self, seat: Seat) -> Json:
        return self._whole if seat.is_gm else self._public

    @cached_property
    def _whole(self) -> Json:
        return self._labelled(self.event.whole())

    @cached_property
    def _public(self) -> Json:
        told = self.event.public()
        return self._labelled(self.event.without_dice(told) if self.event.behind_screen else told)

    def _labelled(self, fields: Json) -> Json:
        return {"type": self.event.type, **fields, **({} if self.audience is None else {"private": True})}


def first_of(kind: type[E], events: Iterable[Logged]) -> E | None:
    return next((logged.event for logged in events if isinstance(logged.event, kind)), None)
