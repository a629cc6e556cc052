"""Links in notes. People write `[[Name]]` or `[[Name|other words]]`, and `[[place:key]]` is stored."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.engine.dice.inline import DICE_IN_TEXT
from app.engine.dice.parser import parse
from app.engine.kernel.lazy import cached_property
from app.engine.kernel.refusal import why_not
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Language, Text, folded, in_language, spellings
from app.engine.kernel.world import State
from app.engine.model.character import everyone
from app.engine.model.fog import fog_of
from app.engine.model.note import Note
from app.engine.model.party import Party
from app.engine.model.world_map import Place, maps_in_use
from app.engine.rules.visibility.characters import is_known, name_of
from app.engine.rules.visibility.places import is_place_known

# In a Markdown table the bar is written `\|`.
LINK = re.compile(r"\[\[(?P<target>[^\[\]|\n]{1,200}?)(?P<tail>\\?\|(?P<words>[^\[\]\n]*))?\]\]")
_ADDRESS = re.compile(r"(?:place|person|note):[\w-]+")
# All that a reader gets of a link to something that they do not know of, or that is gone.
UNKNOWN = "???"


class Target(NamedTuple):
    kind: Literal["place", "person", "note"]
    key: str
    name: Text

    @property
    def address(self) -> str:
        return f"{self.kind}:{self.key}"


def is_address(written: str) -> bool:
    return _ADDRESS.fullmatch(written.strip()) is not None


def is_roll(written: str) -> bool:
    return DICE_IN_TEXT.search(written) is not None and why_not(lambda: parse(written)) is None


def is_unlinked(link: re.Match[str]) -> bool:
    """A name that matched nothing when it was saved. `[[1]](https://…)` is a link of Markdown's own."""
    written = link["target"].strip()
    is_web_link = link.string.startswith(("(http", "(mailto:"), link.end())
    return not (written == UNKNOWN or is_address(written) or is_roll(written) or is_web_link)


def _known_places(state: State, seat: Seat) -> Iterator[Place]:
    """Fog that the GM lifts while preparing a map shows nothing until the party has been there."""
    here = state.get(Party).map
    maps = {it.key for it in maps_in_use(state) if seat.is_gm or it.key == here or fog_of(state, it.key)}
    return (it for it in state.all(Place) if it.map in maps and (seat.is_gm or is_place_known(state, it)))


class Directory:
    """What one seat can link to and follow. Nothing else is in it, so no lookup can tell of a secret."""

    def __init__(self, state: State, seat: Seat) -> None:
        self._state, self._seat = state, seat

    @cached_property
    def targets(self) -> dict[str, Target]:
        """All that the seat can link to, by address. A name that several share means the first."""
        state, seat = self._state, self._seat
        people = (it for it in everyone(state) if not it.is_passing and is_known(state, seat, it))
        found = [
            *(Target("place", it.key, it.name) for it in _known_places(state, seat)),
            *(Target("person", it.key, name_of(state, it)) for it in people),
            *(Target("note", it.key, it.title) for it in state.all(Note) if it.is_read_by(seat)),
        ]
        return {it.address: it for it in found}

    @cached_property
    def _named(self) -> dict[str, Target]:
        return {folded(name): it for it in reversed(self.targets.values()) for name in spellings(it.name)}

    def find(self, written: str) -> Target | None:
        return self.targets.get(written.strip()) if is_address(written) else self._named.get(folded(written))

    def spelling(self, target: Target, language: Language) -> str:
        """Its name, unless that would be read back as something else."""
        name = in_language(target.name, language)
        link = LINK.fullmatch(f"[[{name}]]")
        return name if link and link["target"] == name and self.find(name) == target else target.address

    def with_keys(self, text: str) -> str:
        """The text as it is stored, with addresses in its links. What names nothing stays as it was typed."""

        def keyed(link: re.Match[str]) -> str:
            target = self.find(link["target"])
            return f"[[{target.address}{link['tail'] or ''}]]" if target else link[0]

        return LINK.sub(keyed, text)

    def with_names(self, note: Note, language: Language) -> str:
        """The note as this seat reads it. An unknown link loses its words too, which often hold the name."""
        is_author = self._seat.is_among([note.author])

        def named(link: re.Match[str]) -> str:
            if not is_address(link["target"]):
                is_hidden = note.hides_unlinked and not is_author and is_unlinked(link)
                return f"[[{UNKNOWN}]]" if is_hidden else link[0]
            if target := self.find(link["target"]):
                return f"[[{self.spelling(target, language)}{link['tail'] or ''}]]"
            # Its author must be able to save the note again without losing the link.
            return link[0] if is_author else f"[[{UNKNOWN}]]"

        return LINK.sub(named, note.text)
