"""Writing, showing and deleting notes."""

from typing import Annotated

from pydantic import Field, StrictBool

from app.engine.kernel.command import Command
from app.engine.kernel.events import EVERYONE
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.text import Name, Prose
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.events.notes import NoteShown, NoteWritten
from app.engine.model.note import Note, readable_note
from app.engine.rules.notes.links import Directory
from app.engine.rules.seats.commands import MOST_SEATS

MOST_NOTES = {"gm": 1000, "player": 200}


def _own_note(game: Transaction, key: str) -> Note:
    note = readable_note(game, game.seat, key)
    if note.author != game.seat.key:
        raise Forbidden("not_your_note")
    return note


class WriteNote(Command):
    """Write a private note in Markdown, or with `note` rewrite one of your own. `[[Name]]` is a link."""

    type = "write_note"
    players_may = True
    is_personal = True

    note: Key | None = None
    title: Name
    text: Prose = ""

    def run(self, game: Transaction) -> None:
        note = _own_note(game, self.note) if self.note else self._blank(game)
        text = Directory(game, game.seat).with_keys(self.text)
        game.put(note.but(title=self.title, text=text, hides_unlinked=game.seat.is_gm))
        game.emit(NoteWritten(note=note.key), (game.seat.key,))

    def _blank(self, game: Transaction) -> Note:
        author, most = game.seat.key, MOST_NOTES[game.seat.role]
        if sum(note.author == author for note in game.all(Note)) >= most:
            raise Refusal("too_many_notes", most=most)
        return Note(key=game.new_key(Note, "n"), author=author, title=self.title)


class ShowNote(Command):
    """Set who reads a note of yours: `everyone` (spectators too), some `seats` (`gm` is one), or nobody."""

    type = "show_note"
    players_may = True
    is_personal = True

    note: Key
    everyone: StrictBool = False
    seats: Annotated[tuple[Key, ...], Field(max_length=MOST_SEATS)] = ()

    def run(self, game: Transaction) -> None:
        before = _own_note(game, self.note)
        chosen = {key if key == GM.key else game.get(Seat, key).key for key in self.seats} - {before.author}
        seats = () if self.everyone else tuple(sorted(chosen))
        note = game.put(before.but(everyone=self.everyone, seats=seats))
        newcomers = [key for key in seats if key not in before.seats]
        if (note.everyone or newcomers) and not before.everyone:
            game.emit(
                NoteShown(
                    note=note.key, title=note.title, author={"seat": note.author, "name": game.seat.name}
                ),
                EVERYONE if note.everyone else (note.author, *newcomers),
            )


class DeleteNote(Command):
    """Delete a note of yours. The GM may delete any note that the GM can read."""

    type = "delete_note"
    players_may = True
    is_personal = True

    note: Key

    def run(self, game: Transaction) -> None:
        note = readable_note(game, GM, self.note) if game.seat.is_gm else _own_note(game, self.note)
        game.remove(Note, note.key)
