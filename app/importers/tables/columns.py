"""Reading the columns of one part of a sheet: which hold rolls, and what the others say."""

import re
from itertools import pairwise

from app.importers.notes import Note, excerpt, listed, note
from app.importers.sources.sheet import Line, Sheet, folded, whole_number
from app.importers.tables.draft import Draft, DraftRow, counted_off
from app.importers.tables.headers import die_in, is_for_the_gm, is_plainly_public, role_of, without_die
from app.importers.tables.parts import DASHES, Part, rises
from app.importers.tables.ranges import Span, read_column

_HEAVIEST = 500
_TOTALS = ("total", "sum", "итого", "всего")


def drafts_of(part: Part, sheet: Sheet) -> list[Draft]:
    width = max((len(line.cells) for line in part.body), default=0)
    used = [column for column in range(width) if any(part.column(column))]
    if part.roll_column is None:
        return _unnumbered(part, sheet, used)
    _join_low_and_high(part, used)
    rolls = [column for column in used if column == part.roll_column or _holds_rolls(part, column)]
    words = [column for column in used if column not in rolls]
    drafts: list[Draft] = []
    for column in rolls:
        draft = _numbered(part, sheet, column, _words_for(column, rolls, words))
        if drafts and draft.rows and _carries_on(drafts[-1], draft):
            drafts[-1].rows += draft.rows
            drafts[-1].notes += draft.notes
        elif draft.rows:
            drafts.append(draft)
            if len(rolls) > 1 and role_of(part.heading(column)) != "roll":
                draft.name = f"{draft.name}: {part.heading(column)}".strip(": ")
    return drafts


def _join_low_and_high(part: Part, used: list[int]) -> None:
    """A range kept in two columns becomes one."""
    roles = {role_of(part.heading(column)): column for column in used}
    low = roles.get("low", part.roll_column or 0)
    high = roles.get("high", low + 1)
    pairs = [(line.cell(low), line.cell(high)) for line in part.body]
    numbers = [(int(a), int(b)) for a, b in pairs if a.isdecimal() and b.isdecimal() and len(a + b) < 12]
    tiled = len(numbers) > 2 and all(after[0] == before[1] + 1 for before, after in pairwise(numbers))
    if high in used and (tiled or {"low", "high"} <= roles.keys()):
        part.body = [
            line._replace(cells=(*line.cells[:low], f"{a}-{b}", *line.cells[low + 1 :]))
            if a and b and a != b
            else line
            for line, (a, b) in zip(part.body, pairs, strict=True)
        ]
        part.roll_column = low
        used.remove(high)


def _holds_rolls(part: Part, column: int) -> bool:
    """A second column of rolls: for the night, say, or the right half of a table printed in two."""
    cells = [cell for cell in part.column(column) if cell and cell not in DASHES][:100]
    spans = [span for span in read_column(cells) if span]
    role = role_of(part.heading(column))
    if len(spans) * 3 < len(cells) * 2 or not spans or role in ("count", "text"):
        return False
    wide = any(span.low != span.high for span in spans)
    repeats = part.heading(column) == part.heading(part.roll_column or 0) and any(part.column(column + 1))
    return role == "roll" or (len(spans) > 1 and rises(spans) == len(spans) - 1 and (wide or repeats))


def _words_for(column: int, rolls: list[int], words: list[int]) -> list[int]:
    """Tables side by side each have the words to their right. Rolls that stand together share theirs."""
    if not words or words[0] < rolls[0]:
        return words
    first = next((other for other in words if other > column), None)
    if first is None:
        return words
    end = next((other for other in rolls if other > first), words[-1] + 1)
    return [other for other in words if first <= other < end]


def _carries_on(left: Draft, right: Draft) -> bool:
    taken = {row.span.low for row in left.rows}
    return (
        left.die == right.die and 1 not in (lows := {row.span.low for row in right.rows}) and not taken & lows
    )


def _numbered(part: Part, sheet: Sheet, column: int, words: list[int]) -> Draft:
    draft, reader = _started(part, sheet, words, part.heading(column)), _Words(part, words)
    dates, joined, unread = [], [], []
    follows_row = False
    for line, span in zip(part.body, read_column(part.column(column)), strict=True):
        cell, row = line.cell(column), reader.row(line, span or Span(0, 0))
        if span:
            draft.rows.append(row)
            dates += [f"{cell} → {span}"] if span.from_date else []
        elif cell in DASHES or _repeats(line, part.header) or not (cell or row.text):
            pass
        elif not cell and follows_row:
            last = draft.rows[-1]
            joined += [line.number] if last.text else []
            last.text = f"{last.text} {row.text}".strip()
            last.secret = f"{last.secret}\n{row.secret}".strip()
        else:
            unread.append(line)
        follows_row = bool(span) or (follows_row and not cell and bool(row.text))
    if len(draft.rows) > 1 and all(row.span == Span(1, 1) for row in draft.rows):
        # Markdown numbers a list by itself, so every item may be typed as "1."
        for row, span in zip(draft.rows, counted_off([1] * len(draft.rows)), strict=True):
            row.span = span
    draft.notes += reader.notes + _unread(unread)
    if dates:
        draft.notes.append(note("dates_repaired", ranges=listed(dates)))
    if joined:
        draft.notes.append(note("lines_joined", lines=listed(joined)))
    role = role_of(part.heading(column))
    spans = sorted(row.span for row in draft.rows)
    tiled = any(span.low != span.high for span in spans) and rises(spans) * 2 >= len(spans) - 1
    plausible = (
        role in ("roll", "low") or (tiled and role != "scale") or not (sheet.incidental or part.header)
    )
    draft.doubtful = not (plausible or draft.die or _mentions_its_size(draft))
    return draft


def _repeats(line: Line, header: Line | None) -> bool:
    return header is not None and line.cells == header.cells


def _mentions_its_size(draft: Draft) -> bool:
    size = max((row.span.high for row in draft.rows), default=0)
    return any(re.fullmatch(rf"1?\D{size}", die) for die in draft.mentioned)


def _unread(lines: list[Line]) -> list[Note]:
    if not lines:
        return []
    numbers = listed([line.number for line in lines])
    return [note("lines_unread", lines=numbers, text=excerpt(" ".join(lines[0].filled)))]


def _unnumbered(part: Part, sheet: Sheet, used: list[int]) -> list[Draft]:
    weighing = next((column for column in used if role_of(part.heading(column)) == "weight"), None)
    weights = [] if weighing is None else [_weight(line, weighing) for line in part.body]
    if not any(weights):
        weighing, weights = None, [1] * len(part.body)
    words = [column for column in used if column != weighing]
    draft, reader = _started(part, sheet, words, ""), _Words(part, words)
    rows = list(zip(part.body, counted_off(weights), weights, strict=True))
    draft.rows = [reader.row(line, span) for line, span, weight in rows if weight]
    draft.notes += reader.notes + _unread([line for line, _, weight in rows if not weight])
    if weighing is not None:
        draft.notes.append(note("weights_used"))
    elif not _mentions_its_size(draft):
        draft.notes.append(note("no_numbers"))
    a_list = part.header is not None and len(words) == 1
    draft.doubtful = not (a_list or draft.die or weighing is not None or _mentions_its_size(draft))
    draft.die = f"1d{sum(weights)}"
    return [draft] if len(draft.rows) > 1 else []


def _weight(line: Line, column: int) -> int:
    """0 for a line that has none, or that only adds up the others."""
    weight = whole_number(line.cell(column).rstrip("% ")) or 0
    return weight if 0 < weight <= _HEAVIEST and folded(line.filled[0]) not in _TOTALS else 0


def _started(part: Part, sheet: Sheet, words: list[int], roll_heading: str) -> Draft:
    remarks = [title for title in part.titles if re.match(r"#+ [^:]+: |###.*\\n", title) or len(title) > 120]
    titles = [title for title in part.titles if title not in remarks][::-1]
    titles.sort(key=lambda title: die_in(title) is None)
    headings = [part.heading(column) for column in words]
    names = [
        *titles,
        sheet.title,
        *(heading for heading in headings if len(words) == 1 and not role_of(heading)),
    ]
    name = next(filter(None, map(without_die, names)), "")
    certain = filter(None, map(die_in, [roll_heading, *titles[:1], sheet.title]))
    nearby = filter(None, map(die_in, [*part.titles, sheet.title, sheet.lead, *headings]))
    return Draft(name, [], die=next(certain, None), mentioned=list(nearby))


class _Words:
    """The columns beside the roll. What is not plainly the row's text is kept for the GM alone."""

    def __init__(self, part: Part, columns: list[int]) -> None:
        self._headings = {column: part.heading(column) for column in columns}
        roles = {column: role_of(heading) for column, heading in self._headings.items()}
        self._text = self._public(columns)
        self._count = next((column for column in columns if roles[column] == "count"), None)
        self._secret = [column for column in columns if column not in self._text]
        self._bare_secret = {column for column in self._secret if is_for_the_gm(self._headings[column])}
        aside = [self._headings[column] for column in self._secret if column not in self._bare_secret]
        self.notes = [note("columns_kept_secret", columns=listed(aside))] if aside else []

    def _public(self, columns: list[int]) -> list[int]:
        """Those that are plainly public. With none, the only text, or the likeliest that is not the GM's."""
        headed = [column for column in columns if self._headings[column]]
        public = [column for column in headed if is_plainly_public(self._headings[column])]
        if headed and not public and headed[0] == columns[0]:
            texts = [column for column in headed if role_of(self._headings[column]) != "count"] or headed
            unmarked = [it for it in texts if len(texts) == 1 or not is_for_the_gm(self._headings[it])]
            public = sorted(unmarked, key=lambda column: role_of(self._headings[column]) != "text")[:1]
        # A column with no heading is the rest of the one before it, whose commas were not quoted.
        for before, column in pairwise([None, *columns]):
            if column not in headed and column is not None and (before is None or before in public):
                public.append(column)
        return sorted(public)

    def row(self, line: Line, span: Span) -> DraftRow:
        text = ""
        for column in self._text:
            if cell := self._cell(line, column, labelled=False):
                joint = " " if text[-1:] in ".!?" else ". " if self._headings[column] else ", "
                text = f"{text}{joint}{cell}" if text else cell
        secrets = (self._cell(line, column, column not in self._bare_secret) for column in self._secret)
        count = "" if self._count is None else line.cell(self._count)
        return DraftRow(span, text, "\n".join(filter(None, secrets)), count)

    def _cell(self, line: Line, column: int, labelled: bool) -> str:
        cell, heading = line.cell(column), self._headings[column]
        if cell in DASHES and len(self._headings) > 1:
            return ""
        return f"{heading}: {cell}" if labelled and cell and folded(heading) else cell
