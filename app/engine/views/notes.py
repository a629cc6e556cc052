"""Notes as a seat sees them. Only the author knows who else reads one."""

from typing_extensions import TypedDict

from app.engine.kernel.seats import Seat
from app.engine.model.events.parts import Speaker
from app.engine.model.note import Note, readable_note
from app.engine.views.markdown import as_html
from app.engine.views.seat_view import SeatView, section


class ListedNote(TypedDict):
    key: str
    title: str
    author: Speaker
    mine: bool
    everyone: bool
    seats: tuple[str, ...]


class OpenNote(ListedNote):
    text: str
    html: str


def _listed(view: SeatView, note: Note) -> ListedNote:
    author, mine = view.world.find(Seat, note.author), note.author == view.seat.key
    return {
        "key": note.key,
        "title": note.title,
        "author": {"seat": note.author, "name": author.name if author else None},
        "mine": mine,
        "everyone": note.everyone,
        "seats": note.seats if view.seat.is_among([note.author]) else (),
    }


@section
def notes(view: SeatView) -> list[ListedNote]:
    """The newest first, and without their text."""
    readable = (note for note in view.world.all(Note) if note.is_read_by(view.seat))
    newest_first = sorted(readable, key=lambda note: (len(note.key), note.key), reverse=True)
    return [_listed(view, note) for note in newest_first]


@section
def open_note(view: SeatView) -> OpenNote:
    note = readable_note(view.world, view.seat, view.subject)
    return {**_listed(view, note), "text": note.text, "html": as_html(note.text)}


@section
def own_note(view: SeatView) -> OpenNote | None:
    """What the editor starts from: nothing for a new note."""
    return open_note(view) if view.subject else None
