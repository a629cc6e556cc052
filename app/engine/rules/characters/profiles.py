"""Editing what people write about a character, so that two editors lose nothing."""

from difflib import SequenceMatcher
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, ValidationError

from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Name, Prose
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Profile, require_owns
from app.engine.model.world_map import Place

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
Editable = Literal["name", "about", "notes", "icon", "portrait"]


def _edits(base: list[str], text: str) -> tuple[set[int], dict[int, list[str]]]:
    """The lines of the base that are gone from the text, and the new ones by where they go."""
    lines = text.splitlines()
    spans = [span for span in SequenceMatcher(None, base, lines).get_opcodes() if span[0] != "equal"]
    gone = {place for _, start, end, _, _ in spans for place in range(start, end)}
    return gone, {start: lines[first:last] for _, start, _, first, last in spans}


def merged(was: str, theirs: str, mine: str) -> str:
    """Both edits of one text, line by line. Where both rewrote a line, both versions stay."""
    base, lines = was.splitlines(), []
    (they_cut, they_added), (i_cut, i_added) = _edits(base, theirs), _edits(base, mine)
    cut = they_cut | i_cut
    for place in range(len(base) + 1):
        added = they_added.get(place, [])
        lines += [*added, *(line for line in i_added.get(place, []) if line not in added)]
        lines += [] if place in cut else base[place : place + 1]
    return "\n".join(lines)


class EditProfile(Command):
    """Change only the fields sent. With `was`, what the editor began from, others' edits since are kept."""

    type = "edit_profile"
    players_may = True

    character: Key
    name: Name | None = None
    about: Line | None = None
    notes: Prose | None = None
    icon: Key | None = None
    # An uploaded picture's key, or "" to go back to the icon.
    portrait: Key | Literal[""] | None = None
    # The key of the place where a neutral lives, or "" for none. Only the GM sets it.
    home: Key | Literal[""] | None = None
    was: dict[Editable, Prose] = Field(default_factory=dict)

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        require_owns(state, seat, self.character)
        if self.home is not None and not seat.is_gm:
            raise Forbidden("gm_only")

    def may_collide(self, state: State) -> bool:
        """Notes that come with `was` are merged here, and both versions of a line stay."""
        return "notes" not in self.was and super().may_collide(state)

    def run(self, game: Transaction) -> None:
        profile = game.get(Profile, self.character)
        sent = self.model_dump(include={"name", "about", "notes", "icon", "portrait"}, exclude_none=True)
        changes = {field: value for field, value in sent.items() if (field, value) not in self.was.items()}
        if "notes" in changes:
            changes["notes"] = merged(self.was.get("notes", profile.notes), profile.notes, changes["notes"])
        if "icon" in changes or "portrait" in changes:
            changes["portrait"] = changes.get("portrait") or None
        if self.home is not None:
            changes["home"] = game.get(Place, self.home).key if self.home else None
        try:
            game.put(profile.revised(**changes))
        except ValidationError:
            raise Refusal("notes_too_long", field="notes") from None
