"""Cutting a sheet into its tables: each has its titles, its header and its rows."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from app.importers.sources.sheet import Line, Sheet
from app.importers.tables.headers import die_in, role_of
from app.importers.tables.ranges import Span, read_column, read_range

# In a column of rolls: this row cannot come up here.
DASHES = ("-", "–", "—", "--")


@dataclass
class Part:
    titles: list[str] = field(default_factory=list)
    header: Line | None = None
    body: list[Line] = field(default_factory=list)
    roll_column: int | None = None

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def column(self, column: int) -> list[str]:
        return [line.cell(column) for line in self.body]


def parts_of(sheet: Sheet) -> list[Part]:
    column = _roll_column(sheet)
    if column is None:
        return [_unnumbered(sheet)]
    parts: list[Part] = []
    between: list[Line] = []
    spans: list[Span] = []
    for at, line in enumerate(sheet.lines):
        span = read_range(line.cell(column), spans[-1].high if spans else None)
        if span and at == 0 and (sheet.headed and span.low > 2 and len(sheet.lines) > 2):
            span = None
        if not span and not (line.cell(column) in DASHES and _has_rolls(line)):
            between.append(line)
            continue
        if not parts or (span and spans and _starts_over(spans, span, between)):
            if parts and sheet.typed:
                _give_back_last_words(parts[-1], between)
            parts.append(_headed(between, column, sheet.typed))
            between, spans = [], []
        parts[-1].body += [*between, line]
        between = []
        spans += [span] if span else []
    if parts:
        parts[-1].body += between
    return parts


def _has_rolls(line: Line) -> bool:
    return any(map(read_range, line.cells))


def rises(spans: list[Span]) -> int:
    """How many rows begin where the one above ends, as rolls do and prices do not."""
    return sum(after.low == before.high + 1 for before, after in pairwise(spans))


def _roll_column(sheet: Sheet) -> int | None:
    lines = [line for line in sheet.lines if line.cells]
    scores: Counter[int] = Counter()
    for column in range(1 if sheet.typed else max((len(line.cells) for line in lines), default=0)):
        cells = [line.cell(column) for line in lines[:300]]
        spans = read_column(cells)
        found = [span for span in spans if span]
        if not found:
            continue
        first = spans.index(found[0])
        roles = [role_of(cell) for cell in cells[:first] if cell]
        role = "weight" if "weight" in roles else next(filter(None, reversed(roles)), None)
        # A spreadsheet may have been sorted by another column.
        steps = max(rises(found), rises(sorted(found)))
        wide = sum(span.low != span.high for span in found)
        # A column of damage has dice in it too, above the odd plain number.
        if sheet.typed or (
            role in ("roll", "low") and roles.count("roll") <= len(found) and (len(found) > 1 or wide)
        ):
            scores[column] = 10 * len(found)
        elif role == "weight" and wide * 2 < len(found):
            continue
        elif (steps * 2 >= len(found) > 1 or wide * 2 >= len(found)) and role not in ("count", "high"):
            scores[column] = steps + wide
        elif role is None and column == 0 and len(found) * 3 >= len(cells) * 2:
            scores[column] = 1
    return scores.most_common(1)[0][0] if scores else None


def _starts_over(spans: list[Span], span: Span, between: list[Line]) -> bool:
    first, last = spans[0].low, spans[-1].low
    if any(
        die_in(line.filled[0][:12]) or role_of(line.filled[0]) == "roll" for line in between if line.cells
    ):
        return span.low <= last
    return first < last and (span.low <= first if between else span.low == first)


def _give_back_last_words(part: Part, between: list[Line]) -> None:
    """In typed text, a line under the last row is the rest of it if a blank line comes before the title."""
    blank = next((at for at, line in enumerate(between) if not line.cells), 0)
    if any(line.cells for line in between[blank:]):
        part.body += between[:blank]
        del between[:blank]


def _headed(above: list[Line], column: int, typed: bool) -> Part:
    lines = [line for line in above if line.cells]
    headers = [] if typed else [line for line in lines if role_of(line.cell(column)) in ("roll", "low")]
    if not typed and not headers:
        headers = [line for line in lines if len(line.filled) > 1 or not line.cell(column)]
        headers = [line for line in headers if any(map(role_of, line.cells))] or headers
    if not headers:
        return Part([" ".join(line.filled) for line in lines], None, [], column)
    at = lines.index(headers[-1])
    return Part(
        [line.filled[0] for line in lines[:at] if len(line.filled) == 1], lines[at], lines[at + 1 :], column
    )


def _unnumbered(sheet: Sheet) -> Part:
    lines = [line for line in sheet.lines if line.cells]
    part = Part(body=lines)
    wide = sum(len(line.filled) > 1 for line in lines) * 2 > len(lines)
    named = next(
        (at for at, line in enumerate(lines[:5]) if len(line.filled) > 1 and all(map(role_of, line.filled))),
        0,
    )
    while len(lines) > 2 and (len(lines[0].filled) == 1 or named > len(part.titles)):
        text = lines[0].filled[0]
        apart = lines[1].number > lines[0].number + 1 and lines[2].number == lines[1].number + 1
        announces = text.startswith("#") or text.endswith(":") or _names_die(text)
        # Under a title, "d6 wolves" is the first row.
        announces = announces and not (any(map(_names_die, part.titles)) and _names_die(text))
        if sheet.headed or not (wide or apart or announces):
            break
        part.titles.append(lines.pop(0).filled[0])
    if len(lines) > 1 and (sheet.headed or _is_header(lines[0])):
        part.header = lines.pop(0)
    return part


def _names_die(text: str) -> bool:
    """A title may be "d6 Rumours" or "Rumours (1d6)", but "1d6 wolves" is a row."""
    die, text = die_in(text), text.strip("*")
    return bool(die) and (
        text == die or text.endswith(f"({die})") or (text.startswith(f"{die} ") and not text[0].isdigit())
    )


def _is_header(line: Line) -> bool:
    return any(role_of(cell) and len(cell.split()) <= 2 and not cell[0].isdigit() for cell in line.filled)
