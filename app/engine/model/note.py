"""A note is its author's alone until it is shown to someone, which makes it a handout."""

from typing import Annotated

from app.engine.kernel.merging import Merge
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Name, Prose, Text
from app.engine.kernel.values import Key
from app.engine.kernel.world import Entity, State


class Note(Entity):
    entity = "note"
    is_edited = True
    author: Key
    title: Name
    # Markdown.
    text: Annotated[Prose, Merge.LINES] = ""
    # A name in double brackets that is no link may be a secret one mistyped, so only the author reads it.
    hides_unlinked: bool = False
    everyone: bool = False
    # Who reads it besides its author, when not everyone does.
    seats: tuple[Key, ...] = ()

    def called(self) -> Text:
        return self.title

    def is_read_by(self, seat: Seat) -> bool:
        return self.everyone or seat.is_among((self.author, *self.seats))


def readable_note(state: State, seat: Seat, key: str) -> Note:
    """A note that is kept from this seat is refused in the same words as one that does not exist."""
    note = state.find(Note, key)
    if note is None or not note.is_read_by(seat):
        raise Refusal("no_note")
    return note
