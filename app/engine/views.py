"""What a seat may see, built up section by section. No view is the state with something taken out."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, TypeVar

from app.engine.reading import Read, reads
from app.engine.seats import Seat
from app.engine.values import Json
from app.engine.world import Change, World

Builder = TypeVar("Builder", bound=Callable[["Look"], Any])
T = TypeVar("T")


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
        self._built: dict[Hashable, tuple[Any, set[Read]]] = {}

    def __getitem__(self, name: str) -> Any:
        wanted = SECTIONS[name]
        return self.kept(name, wanted.build, self) if self.seat.is_gm or not wanted.gm_only else None

    def kept(self, name: Hashable, build: Callable[..., T], *arguments: Any) -> T:
        """Built once, and again only when something that it read of the world has been replaced.

        So `name` must say all else that it depends on, and an entity is to be looked up and not passed in.
        """
        value: T
        outer = reads.get()
        if name in self._built:
            value, read = self._built[name]
            if outer is not None:
                outer |= read
            return value
        token = reads.set(read := set())
        try:
            value = build(*arguments)
        finally:
            reads.reset(token)
            # Even after a refusal, which the section that asked may catch.
            if outer is not None:
                outer |= read
        self._built[name] = (value, read)
        return value

    def after(self, changes: Iterable[Change]) -> "Look":
        """The next look at a world that has had these changes, with all that they left alone."""
        changed = {(change.entity, key) for change in changes for key in (change.key, None)}
        look = Look(self.world, self.seat, self.subject)
        look._built = {name: kept for name, kept in self._built.copy().items() if changed.isdisjoint(kept[1])}
        return look

    def view(self) -> Json:
        names = sorted(name for name, found in SECTIONS.items() if found.in_view)
        return {"seq": self.world.seq, **{name: self[name] for name in names}}
