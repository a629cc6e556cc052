"""What a seat may see, built up section by section. No view is the state with something taken out."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from app.engine.seats import Seat
from app.engine.values import Json
from app.engine.world import World

Builder = TypeVar("Builder", bound=Callable[["Look"], Any])


class Section(NamedTuple):
    build: Callable[["Look"], Any]
    in_view: bool
    on_board: bool
    gm_only: bool


SECTIONS: dict[str, Section] = {}


def section(
    *, in_view: bool = False, on_board: bool = False, gm_only: bool = False
) -> Callable[[Builder], Builder]:
    """Offer a function's result to templates by its name; `in_view` to the API too, `on_board` to scripts."""

    def register(build: Builder) -> Builder:
        if build.__name__ in SECTIONS:
            raise ValueError(f"two sections are named {build.__name__}")
        SECTIONS[build.__name__] = Section(build, in_view, on_board, gm_only)
        return build

    return register


class Look:
    """One seat's look at the world as it is now. A section is built when first asked for, and once."""

    def __init__(self, world: World, seat: Seat, subject: str = "") -> None:
        self.world = world
        self.seat = seat
        # What a page or dialog is about: a character's key on a sheet, say. It comes from the browser.
        self.subject = subject
        self._built: Json = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._built:
            wanted = SECTIONS[name]
            self._built[name] = wanted.build(self) if self.seat.is_gm or not wanted.gm_only else None
        return self._built[name]

    def view(self) -> Json:
        names = sorted(name for name, found in SECTIONS.items() if found.in_view)
        return {"seq": self.world.seq, **{name: self[name] for name in names}}
