"""Lines of cells: what a CSV file, a worksheet, a Markdown table and a typed list all come to."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

SPREADSHEET_ERRORS = frozenset({
    "#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#ERROR!",
    "#ИМЯ?", "#ССЫЛКА!", "#ЗНАЧ!", "#Н/Д", "#ДЕЛ/0!",
})  # fmt: skip


class Line(NamedTuple):
    # As the file's own editor numbers it, so that a warning can point there.
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_total(self) -> bool:
        return bool(self.cells) and folded(self.filled[0][:20]) in ("total", "sum", "итого", "всего")

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Sheet:
    lines: list[Line]
    title: str = ""
    # The sentence before it in a document, which may say what to roll.
    lead: str = ""
    # Typed as a list and not in cells, so that a line with no number may be the rest of the one above.
    typed: bool = False
    # Its first line is marked as a header.
    headed: bool = False
    # It may be only a list of steps in a document.
    incidental: bool = False
    # Its lines were marked as the items of a list.
    bulleted: bool = False
    # Its cells were parted by commas, which a text may hold too.
    spills: bool = False
    # Its lines were the objects of a JSON list.
    listed: bool = False
    # What other tables of its document link to it by.
    id: str = ""


def line_of(number: int, cells: list[str]) -> Line:
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    return Line(number, tuple(stripped))


def folded(text: str) -> str:
    """A name as it is compared: whatever its case, its punctuation and its ё."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")
    return " ".join(re.findall(r"[^\W_]+|[#%]", plain))


def whole_number(cell: str) -> int | None:
    """As a spreadsheet may write it: 12, 12.0, 1 200 or 1.2E+03. 1,200 is not one, as it may mean 1.2."""
    text = re.sub(r"(?<=\d) (?=\d{3})", "", unicodedata.normalize("NFKC", cell[:40]))
    text = re.sub("[−–]", "-", text).replace(",", ".")
    if not re.fullmatch(r"[-+]?[0-9]{1,12}(?:\.0{1,2}|(?:\.[0-9]+)?[eE]\+0?[0-9])?", text):
        return None
    return int(number) if (number := Decimal(text)) % 1 == 0 else None
