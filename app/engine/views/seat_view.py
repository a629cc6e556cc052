"""What a seat may see, built up section by section. No view is the state with something taken out."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import TypeVar

from app.engine.kernel.cache import ASKER, SUBJECT, note_read
from app.engine.kernel.seats import Role, Seat
from app.engine.kernel.world import World

T = TypeVar("T")


class SeatView:
    """A world as one seat looks at it.

    What a section asks about the seat decides who shares it: everyone if it asks nothing, all but the GM if
    it asks only `is_gm`, and nobody if it asks for `seat`. So a section asks for as little as it can.
    """

    def __init__(self, world: World, seat: Seat, subject: str = "") -> None:
        self.world = world
        self._seat, self._subject = seat, subject
        # A seat itself is slow to hash.
        who = (type(seat), seat.key, seat.name)
        self._facts = {"is_gm": seat.is_gm, "role": seat.role, "seat": who, SUBJECT: subject}

    @property
    def is_gm(self) -> bool:
        note_read(ASKER, "is_gm")
        return self._seat.is_gm

    @property
    def role(self) -> Role:
        note_read(ASKER, "role")
        return self._seat.role

    @property
    def seat(self) -> Seat:
        note_read(ASKER, "seat")
        return self._seat

    @property
    def subject(self) -> str:
        """What a page or dialog is about, such as a character's key on a sheet. It comes from the browser."""
        note_read(ASKER, SUBJECT)
        return self._subject

    def kept(self, name: Hashable, build: Callable[[], T]) -> T:
        """Others get the same object, so nobody may change it."""
        return self.world.cache.get(name, build, self._facts)


def section(build: Callable[[SeatView], T]) -> Callable[[SeatView], T]:
    """Keep a function's result in the world's cache. `sections.py` lists those that templates may name."""

    @wraps(build)
    def kept(view: SeatView) -> T:
        return view.world.cache.get(build, partial(build, view), view._facts)

    return kept


def gm_section(build: Callable[[SeatView], T]) -> Callable[[SeatView], T | None]:
    """A section that is None for everyone but the GM."""

    @wraps(build)
    def guarded(view: SeatView) -> T | None:
        return build(view) if view.is_gm else None

    return section(guarded)
