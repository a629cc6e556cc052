"""Whether a text is Markdown, cells with a separator, or a typed list."""

import re
from collections import Counter
from itertools import dropwhile

from app.importers.grid import Separator
from app.importers.guessing.cards import guess_cards
from app.importers.headings import meaning_of
from app.importers.shelf import Shelf
from app.importers.sources.delimited import sample_lines, separators_for
from app.importers.sources.markdown import has_tables
from app.importers.sources.sheet import Line, Sheet
from app.importers.sources.typed import typed_sheets
from app.importers.tables.ranges import read_range, read_weight


def guess_separator(text: str, suffix: str, shelf: Shelf) -> Separator | None:
    """None for Markdown."""
    samples = {separator: sample_lines(text, separator) for separator in separators_for(text)}
    cards = {
        it: len(grid.roles) for it, lines in samples.items() if (grid := guess_cards(Sheet(lines), shelf))
    }
    if cards.keys() - {"|"}:
        return max(cards, key=cards.__getitem__)
    in_cells = suffix in (".csv", ".tsv")
    scores = {separator: _rolls_in_cells(lines) for separator, lines in samples.items()}
    separator = max(scores, key=scores.__getitem__)
    if has_tables(text) and not (in_cells and separator != "|" and scores[separator] > 1):
        return None
    if (
        (suffix in (".md", ".markdown") or re.match(r"---\n|#{1,2} ", text))
        and scores.get("\t", 0) <= 1
        and not in_cells
    ):
        return None
    numbered = sum(bool(line.cell(0)) for sheet in typed_sheets(text[:200_000]) for line in sheet.lines[:500])
    if scores[separator] > 1 and scores[separator] >= 0.8 * numbered:
        return separator
    # In a sentence a space follows each comma, and in a spreadsheet's file such a cell is quoted.
    in_sentences = "," if ", " in re.sub('"[^"]*"', "", text[:20_000]) else ""
    for separator, lines in () if numbered else samples.items():
        if separator in cards or _has_columns(lines, separator != in_sentences) or _pads(text, separator):
            return separator
    return "\t" if in_cells and not numbered else "none"


def _pads(text: str, separator: str) -> bool:
    """A spreadsheet ends short rows with its separator, and quotes the cells that hold one."""
    lines = text[:200_000].strip().split("\n")
    return sum(line.rstrip('" ').endswith(separator) for line in lines) * 2 >= len(lines)


def _rolls_in_cells(lines: list[Line]) -> float:
    """How many lines have a roll alone in one and the same column. The first column is the likeliest."""
    rows = [line.cells[:50] for line in lines if len(line.cells) > 1]
    columns = Counter(
        at for cells in rows for at, cell in enumerate(cells) if read_range(cell) or read_weight(cell)
    )
    return max((count * (0.75 if at else 1) for at, count in columns.items()), default=0)


def _has_columns(lines: list[Line], is_expected: bool) -> bool:
    """With no numbers to go by, commas may be only the commas of sentences."""
    rows = list(dropwhile(lambda line: len(line.cells) == 1, (line for line in lines if line.cells)))
    parted = [row for row in rows if len(row.cells) > 1]
    if not parted or len(parted) * 3 < len(rows) * 2 or len(rows) * 2 < sum(bool(it.cells) for it in lines):
        return False
    has_header = any(len(row.filled) > 1 and all(map(meaning_of, row.filled)) for row in parted[:3])
    return has_header or (is_expected and len(parted) == len(rows))
