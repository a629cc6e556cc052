"""A grid of cells with the controls that say how to read it. Guessing sets them, and the GM corrects them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field, StrictBool, StringConstraints

from app.engine.kernel.lazy import cached_property
from app.engine.kernel.values import Value
from app.importers.decoding import Encoding
from app.importers.limits import MOST_COLUMNS, MOST_TABLES
from app.importers.sources.sheet import Line, Sheet

Kind = Literal["table", "card", "monster", "skip"]
# `to` ends the range that a roll begins. `split` makes a table for each value, and `each` for each column.
Role = Literal["roll", "to", "weight", "text", "secret", "count", "split", "each", "ignore"]
# By column: a `Role` in a table, and in a list of cards or monsters a field, such as `stats.max_hp`.
Roles = dict[int, str]
Separator = Literal["\t", ";", "|", ",", "none"]
KINDS: tuple[Kind, ...] = get_args(Kind)
ROLES: tuple[Role, ...] = get_args(Role)
# In a column of rolls, this row cannot come up. In any other, there is nothing to say.
DASHES = ("-", "–", "—", "--")

Short = Annotated[str, StringConstraints(max_length=200)]


class Correction(Value):
    """What is left out is guessed, to suit what is given."""

    kind: Kind | None = None
    across: StrictBool | None = None
    header: Annotated[int, Field(ge=0)] | None = None
    roles: dict[int, Short] = Field(default_factory=dict, max_length=MOST_COLUMNS)
    die: Short | None = None


class Corrections(Value):
    encoding: Encoding | None = None
    separator: Separator | None = None
    # By their places in the file, from 0.
    grids: dict[int, Correction] = Field(default_factory=dict, max_length=MOST_TABLES)


@dataclass(frozen=True)
class Grid:
    sheet: Sheet
    kind: Kind = "table"
    # Whether the sheet's rows were the file's columns.
    across: bool = False
    # The number of the last line that is not a row, or 0.
    header: int = 0
    roles: Roles = field(default_factory=dict)
    # With none, the die that heads the rolls, or else one that fits them.
    die: str = ""
    # Of a grid of tables: the name that they share, and each one's own label and columns.
    name: str = ""
    tables: tuple[tuple[str, Roles], ...] = ()

    @cached_property
    def above(self) -> list[Line]:
        return [line for line in self.sheet.lines if line.cells and line.number <= self.header]

    @cached_property
    def body(self) -> list[Line]:
        """A header may be repeated on each page."""
        lines = (line for line in self.sheet.lines if line.cells and line.number > self.header)
        return [line for line in lines if line.cells != self.headings]

    @cached_property
    def width(self) -> int:
        return max((len(line.cells) for line in self.sheet.lines), default=0)

    @cached_property
    def headings(self) -> tuple[str, ...]:
        """One cell above several columns is only a title."""
        last = self.above[-1] if self.above and not self.sheet.typed else Line(0, ())
        return last.cells if len(last.cells) > 1 or self.width == 1 else ()

    @property
    def titles(self) -> list[str]:
        """The nearest first."""
        lines = self.above[:-1] if self.headings else self.above
        own = [" ".join(line.filled) for line in lines if len(line.filled) == 1 or self.sheet.typed]
        return [*reversed(own), *filter(None, [self.sheet.title])]

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def column(self, column: int) -> list[str]:
        return [line.cell(column) for line in self.body]

    def filled(self, column: int) -> list[str]:
        return [cell for cell in self.column(column) if cell and cell not in DASHES]


def having(roles: Roles, *wanted: Role) -> list[int]:
    return sorted(column for column, role in roles.items() if role in wanted)


def carried_down(cells: list[str]) -> list[str]:
    """A value that holds for several rows is often written only in the first."""
    last = ""
    return [last := cell or last for cell in cells]
