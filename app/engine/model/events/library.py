"""Events of the GM's library."""

from typing_extensions import TypedDict

from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText


class NamedThing(TypedDict):
    kind: str
    key: str
    name: AnyText


class LibraryEvent(Event):
    things: list[NamedThing]


class LibrarySaved(LibraryEvent):
    type = "library_saved"


class LibraryCopied(LibraryEvent):
    type = "library_copied"


class LibraryDeleted(LibraryEvent):
    type = "library_deleted"


EVENTS = (LibrarySaved, LibraryCopied, LibraryDeleted)
