"""Notes as a seat sees them. Only the author knows who else reads one."""

from app.engine.notes.markdown import as_html
from app.engine.notes.note import Note, readable_note
from app.engine.seats import Seat
from app.engine.values import Json
from app.engine.views import Look, section


def _listed(look: Look, note: Note) -> Json:
    author, mine = look.world.find(Seat, note.author), note.author == look.seat.key
    return {
        "key": note.key,
        "title": note.title,
        "author": {"seat": note.author, "name": author.name if author else None},
        "mine": mine,
        "everyone": note.everyone,
        "seats": note.seats if look.seat.is_among([note.author]) else (),
    }


@section(in_view=True)
def notes(look: Look) -> list[Json]:
    """The newest first, and without their text."""
    readable = (note for note in look.world.all(Note) if note.is_read_by(look.seat))
    newest_first = sorted(readable, key=lambda note: (len(note.key), note.key), reverse=True)
    return [_listed(look, note) for note in newest_first]


@section()
def open_note(look: Look) -> Json:
    note = readable_note(look.world, look.seat, look.subject)
    return {**_listed(look, note), "text": note.text, "html": as_html(note.text)}


@section()
def own_note(look: Look) -> Json | None:
    """What the editor starts from: nothing for a new note."""
    return look["open_note"] if look.subject else None
