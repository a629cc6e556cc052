"""Events of notes and handouts."""

from app.engine.kernel.events import Event
from app.engine.model.events.parts import Speaker


class NoteWritten(Event):
    type = "note_written"

    note: str


class NoteShown(Event):
    type = "note_shown"

    note: str
    title: str
    author: Speaker


EVENTS = (NoteWritten, NoteShown)
