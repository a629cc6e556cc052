"""Notes and handouts."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.notes import EVENTS
from app.engine.model.note import Note
from app.engine.rules.notes.commands import DeleteNote, ShowNote, WriteNote

FEATURE = Feature(
    "notes", screen="journal", events=EVENTS, entities=(Note,), commands=(WriteNote, ShowNote, DeleteNote)
)
