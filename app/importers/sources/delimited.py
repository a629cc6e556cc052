"""CSV and its relatives."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from app.importers.grid import Separator
from app.importers.limits import MOST_CELLS, MOST_COLUMNS, require_at_most
from app.importers.sources.sheet import Line, line_of

# From the least likely to be part of a sentence to the most.
SEPARATORS: tuple[Separator, ...] = ("\t", ";", "|", ",")

_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE = 200_000
_MOST_LINES_IN_A_CELL = 2000


def separators_for(text: str) -> list[Separator]:
    """Excel's `sep=;` on the first line settles it."""
    hint = _HINT.match(text)
    return [it for it in SEPARATORS if hint and it == hint[1]] or [*SEPARATORS]


def sample_lines(text: str, separator: str) -> list[Line]:
    """The start of the file as this separator would cut it, to judge the separator by."""
    return [
        line for line in islice(_lines(text[:_SAMPLE], separator), 500) if len(line.cells) <= MOST_COLUMNS
    ]


def delimited_lines(text: str, separator: str) -> list[Line]:
    require_at_most(text.count(separator), 5 * MOST_CELLS, "cells")
    lines = list(_lines(text, separator))
    require_at_most(max((len(line.cells) for line in lines), default=0), MOST_COLUMNS, "columns")
    require_at_most(sum(len(line.cells) for line in lines), MOST_CELLS, "cells")
    return lines


def _lines(text: str, separator: str) -> Iterator[Line]:
    physical = StringIO(text).readlines()
    at = 1 if _HINT.match(text) else 0
    while at < len(physical):
        cells, taken = _record(physical, at, separator)
        yield line_of(at + 1, cells)
        at += taken


def _record(physical: list[str], at: int, separator: str) -> tuple[list[str], int]:
    """The cells of one record, and how many lines it takes."""
    if '"' in physical[at]:
        # A space after the closing quote would make the strict reader give up on a good record.
        padding = re.compile(rf'(?<=") +(?={re.escape(separator)}|$)')
        for tidy in (False, True):
            rest = (physical[n] for n in range(at, min(len(physical), at + _MOST_LINES_IN_A_CELL)))
            source = (padding.sub("", line) for line in rest) if tidy else rest
            reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                return next(reader), reader.line_num
            except csv.Error:
                continue
    # Quotes that are not CSV's are somebody's speech, and must not swallow the rows below.
    return physical[at].split(separator), 1
