"""Where a sheet's numbers are, and where one of its grids ends and the next begins."""

from collections import Counter
from dataclasses import replace
from itertools import zip_longest

from app.importers.grid import DASHES
from app.importers.headings import die_in, meaning_of
from app.importers.limits import MOST_COLUMNS
from app.importers.sources.sheet import Line, Sheet, line_of
from app.importers.tables.ranges import Span, read_column, read_range, read_weight, rises, tiles


def number_column(sheet: Sheet) -> tuple[int, str] | None:
    """The likeliest column of rolls, or else one that is headed as weights, and which it is."""
    lines = [line for line in sheet.lines if line.cells][:300]
    scores: Counter[tuple[int, str]] = Counter()
    for column in range(1 if sheet.typed else max((len(line.cells) for line in lines), default=0)):
        cells = [line.cell(column) for line in lines]
        first = next(
            (at for at, cell in enumerate(cells) if read_range(cell) or read_weight(cell)), len(cells)
        )
        found = [span for span in read_column(cells) if span]
        said = [meaning_of(cell) for cell in cells[:first] if cell]
        # Under a heading of weights or counts, the first cells may be dice.
        meaning = next(
            filter(None, [*(it for it in said if it in ("weight", "count")), *reversed(said)]), None
        )
        # A spreadsheet may have been sorted by another column.
        steps, wide = max(rises(found), rises(sorted(found))), sum(span.low != span.high for span in found)
        # "Low" and "High" may be two levels of water, each with its ranges.
        meaning = None if wide and meaning in ("low", "high") else meaning
        # "Number" may head the numbers of the rows.
        meaning = None if meaning == "count" and column == 0 and found[2:] and tiles(found) else meaning
        if meaning == "weight" and sum(bool(read_weight(cell)) for cell in cells) > len(found) / 2:
            scores[column, "weight"] = 2
        elif not found or meaning in ("count", "high"):
            continue
        # A column of damage has dice in it too, above the odd plain number.
        elif sheet.typed or (meaning in ("roll", "low") and said.count("roll") <= len(found) + wide > 1):
            scores[column, "roll"] = 10 * len(found) + 10_000 * bool(die_in(cells[first - 1][:12]) and first)
        elif steps * 2 >= len(found) > 1 or wide * 2 >= len(found):
            scores[column, "roll"] = steps + wide
        elif meaning is None and column == 0 and len(found) * 3 >= len(cells) * 2:
            scores[column, "roll"] = 1
    return scores.most_common(1)[0][0] if scores else None


def is_row(line: Line, column: int) -> bool:
    cell = line.cell(column)
    return bool(
        read_range(cell) or read_weight(cell) or (cell in DASHES and any(map(read_range, line.cells)))
    )


def cut(sheet: Sheet) -> list[Sheet]:
    """Each takes the titles above it, and the header of the one before if it has none of its own."""
    if (numbers := number_column(sheet)) is None:
        return [sheet]
    column, is_narrow = numbers[0], max(len(line.filled) for line in sheet.lines) <= 2
    parts, between, spans, header = [list[Line]()], list[Line](), list[Span](), list[Line]()
    for line in sheet.lines:
        if not is_row(line, column):
            between.append(line)
            continue
        span = read_range(line.cell(column), spans[-1].high if spans else None)
        own = [it for it in between if len(it.filled) > 1][-1:]
        heads = any(die_in(it.filled[0][:12]) or meaning_of(it.cell(column)) for it in between if it.cells)
        if not spans:
            header = own or header
        elif span and (
            heads if numbers[1] == "weight" else _starts_over(spans, span, between, heads, is_narrow)
        ):
            kept = _lines_of_the_last_row(between) if sheet.typed else 0
            parts[-1] += between[:kept]
            borrowed = [] if own else [it._replace(number=line.number - 1) for it in header]
            parts.append([])
            between, spans, header = [*between[kept:], *borrowed], [], own or header
        parts[-1] += [*between, line]
        between = []
        spans += [span] if span else []
    parts[-1] += between
    return [replace(sheet, lines=lines) for lines in parts]


def _starts_over(spans: list[Span], span: Span, between: list[Line], heads: bool, is_narrow: bool) -> bool:
    """In a wide grid, rolls that begin again with no title are for another column to explain."""
    first, last = spans[0].low, spans[-1].low
    if heads:
        return span.low <= last
    is_parted = is_narrow or any(line.cells for line in between)
    return is_parted and first < last and (span.low <= first if between else span.low == first)


def _lines_of_the_last_row(between: list[Line]) -> int:
    """In typed text, a line under the last row is the rest of it if a blank line comes before the title."""
    blank = next((at for at, line in enumerate(between) if not line.cells), 0)
    return blank if any(line.cells for line in between[blank:]) else 0


def turned(sheet: Sheet) -> Sheet:
    """With its columns as rows."""
    rows = [line.cells for line in sheet.lines if len(line.cells) > 1][:MOST_COLUMNS]
    titles = [line.cells[0] for line in sheet.lines if len(line.cells) == 1]
    lines = [line_of(number, [*cells]) for number, cells in enumerate(zip_longest(*rows, fillvalue=""), 1)]
    return replace(sheet, lines=lines, title=next(iter(titles), sheet.title))


def runs_across(sheet: Sheet) -> bool:
    """Whether rolls follow one another along a line, and down no column."""

    def has_rolls(rows: list[tuple[str, ...]]) -> bool:
        found = ([span for span in read_column([*cells]) if span] for cells in rows)
        return any(len(spans) > 2 and spans[0].low <= 3 and tiles(spans) for spans in found)

    rows = [line.cells[:100] for line in sheet.lines[:100]]
    columns = [*zip_longest(*rows, fillvalue="")]
    follow = any(rises([span for span in read_column([*cells]) if span]) for cells in columns[:1])
    return not sheet.typed and has_rolls(rows) and not (follow or has_rolls(columns))
