"""Lists typed as plain text: a number or a range, and then the words."""

import re
from itertools import pairwise

from app.importers.sources.sheet import Line, Sheet, line_of
from app.importers.tables.ranges import RANGE_AT_START, read_range

_DIE_TITLE = re.compile(r"[*# ]*[dкд][0-9]+ +\S", re.IGNORECASE)
_BULLET = re.compile(r"^\s*(?:[-*+•●▪◦–—] +)")
_DASH_BEFORE_WORDS = re.compile(r"\s*[0-9]+ +[-–—] +[^0-9\s]")
_DASH_AFTER_NUMBER = re.compile(r"^(\s*[0-9]+) +[-–—] +(?![0-9]+ *[-–—:.)])")


def typed_sheets(text: str) -> list[Sheet]:
    """A paragraph that opens like "d8 Rumours" starts a new list, which may be numbered or not."""
    sections: list[list[tuple[int, str]]] = [[]]
    for number, line in enumerate(text.split("\n"), 1):
        if sections[-1] and not sections[-1][-1][1].strip() and _DIE_TITLE.match(line):
            sections.append([])
        sections[-1].append((number, line))
    return [
        Sheet(typed_lines(it), typed=True, bulleted=bool(_BULLET.match(it[len(it) // 2][1])))
        for it in sections
    ]


def typed_lines(numbered: list[tuple[int, str]]) -> list[Line]:
    """Two cells for a line that starts with a number, and one for any other."""
    texts = [_BULLET.sub("", text).strip() for _, text in numbered]
    # "1 - 2 wolves" is a range unless its neighbours show that the dash only ends the number.
    if any(map(_DASH_BEFORE_WORDS.match, texts)):
        texts = [_DASH_AFTER_NUMBER.sub(r"\1. ", text) for text in texts]
    lines = [line_of(number, _cut(text)) for (number, _), text in zip(numbered, texts, strict=True)]
    if _counts_up(lines) or sum(bool(re.match(r"[0-9]+[.)]", text)) for text in texts) > 1:
        for at in _strays(lines):
            lines[at] = line_of(lines[at].number, ["", texts[at]])
        return lines
    return [line_of(number, ["", text]) for (number, _), text in zip(numbered, texts, strict=True)]


def _cut(text: str) -> list[str]:
    found = RANGE_AT_START.match(text)
    return [found["range"], text[found.end() :]] if found else ["", text]


def _strays(lines: list[Line]) -> list[int]:
    """Wrapped lines such as "30 feet away", between two rows that follow each other without them."""
    spans = [(at, span) for at, line in enumerate(lines) if (span := read_range(line.cell(0)))]
    return [
        at
        for (_, before), (at, span), (_, after) in zip(spans, spans[1:], spans[2:], strict=False)
        if after.low == before.high + 1 and span.low == span.high and lines[at].cell(1)[:1].islower()
    ]


def _counts_up(lines: list[Line]) -> bool:
    """In "2 wolves, a pedlar, 6 bandits" the numbers are not rolls, nor in "+1 sword, +2 shield"."""
    spans = [span for line in lines if (span := read_range(line.cell(0)))]
    steps = sum(0 <= after.low - before.high <= 1 for before, after in pairwise(spans))
    if spans and all(line.cell(0).startswith("+") for line in lines if line.cell(0)):
        return False
    wide = sum(span.low != span.high for span in spans)
    if wide * 2 >= len(spans) > 0:
        return True
    words = sum(bool(line.cells) for line in lines)
    return steps * 2 >= len(spans) > 1 and (spans[0].low <= 1 or len(spans) * 3 > words * 2)
