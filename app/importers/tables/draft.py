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
    # The name of another table to roll on.
    link: str = ""


@dataclass
class Draft:
    name: str
    rows: list[DraftRow]
    # The die that the file gives for certain, and those that it only mentions nearby.
    die: str | None = None
    mentioned: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # It could as well be a price list, so it is taken only from a file that has nothing better.
    doubtful: bool = False

    @property
    def has_words(self) -> bool:
        return any(row.text or row.secret for row in self.rows)


def counted_off(weights: list[int]) -> list[Span]:
    spans, end = [], 0
    for weight in weights:
        spans.append(Span(end + 1, end + weight))
        end += weight
    return spans
