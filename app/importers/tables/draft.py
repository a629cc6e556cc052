"""A table as its file has it, before its die is settled and its monsters are looked up."""

from dataclasses import dataclass, field

from app.importers.notes import Note
from app.importers.tables.ranges import Span


@dataclass
class DraftRow:
    span: Span
    text: str
    secret: str = ""
    # From a column that says how many appear.
    count: str = ""
    # Another table to roll on, or its name or id.
    link: "Draft | str" = ""


@dataclass(eq=False)
class Draft:
    name: str
    rows: list[DraftRow]
    die: str | None = None
    notes: list[Note] = field(default_factory=list)
    # What tells it from another table of the same name.
    about: str = ""
    # What other tables of its file link to it by.
    id: str = ""
    # Its grid's place in the file.
    grid: int | None = None

    @property
    def has_words(self) -> bool:
        return any(row.text or row.secret or row.link for row in self.rows)


def counted_off(weights: list[int]) -> list[Span]:
    spans, end = [], 0
    for weight in weights:
        spans.append(Span(end + 1, end + weight))
        end += weight
    return spans
