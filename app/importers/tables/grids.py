"""Reading a grid as its controls say. Nothing here guesses what a column is."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from app.importers.grid import DASHES, Grid, Roles, carried_down, having
from app.importers.headings import die_in, is_for_the_gm, is_plainly_public, without_die
from app.importers.notes import excerpt, listed, note
from app.importers.sources.markup import LINK, with_plain_rolls
from app.importers.sources.sheet import Line, folded
from app.importers.tables.draft import Draft, DraftRow, counted_off
from app.importers.tables.ranges import Span, read_column, read_range, read_weight

# Obsidian hides it from the reader of a note.
_COMMENT = re.compile(r"%%([^%]+)%%")
_LARGEST_DIE = 100_000


def drafts_of(grid: Grid) -> Iterator[Draft]:
    for value, lines in _by_value(grid.body, having(grid.roles, "split")).items():
        drafts: list[Draft] = []
        for label, roles in grid.tables:
            name = ": ".join(filter(None, (grid.name, value, label)))
            first, *inner = _nested(grid, lines, roles, name)
            if drafts and not label and _carries_on(drafts[-1], first):
                drafts[-1].rows += first.rows
                drafts[-1].notes += first.notes
            else:
                drafts += [first, *inner]
        yield from (draft for draft in drafts if draft.rows)


def _by_value(lines: list[Line], columns: list[int]) -> dict[str, list[Line]]:
    values = [carried_down([line.cell(column) for line in lines]) for column in columns]
    groups: dict[str, list[Line]] = defaultdict(list)
    for line, *own in zip(lines, *values, strict=True):
        groups[", ".join(own)].append(line)
    return groups


def _carries_on(left: Draft, right: Draft) -> bool:
    """As a long table printed in two halves does."""
    lows = {row.span.low for row in right.rows}
    return left.die == right.die and 1 not in lows and lows.isdisjoint(row.span.low for row in left.rows)


def _nested(grid: Grid, lines: list[Line], roles: Roles, name: str) -> list[Draft]:
    """With two columns of rolls, the first says which of the second's tables to roll on."""
    outer, *inner = having(roles, "roll") or [-1]
    if not inner:
        return [_draft(grid, lines, roles, name)]
    groups = _by_value(lines, [outer])
    alone = {column: role for column, role in roles.items() if column not in inner}
    top = _draft(grid, [group[0] for group in groups.values()], alone, name)
    # A text between the two columns says what the inner table is of.
    labels = [column for column in having(roles, "text")[:-1] if outer < column < inner[0]]
    rest = {column: role for column, role in roles.items() if column not in (outer, *labels)}
    drafts, inner_grid = [top], replace(grid, die="")
    for row, group in zip(top.rows, (it for roll, it in groups.items() if read_range(roll)), strict=False):
        if len(group) > 1:
            drafts += (own := _nested(inner_grid, group, rest, top.name))
            own[0].about = " ".join(map(group[0].cell, labels)) or str(row.span)
            row.text, row.secret, row.count, row.link = "", "", "", own[0]
    return drafts


def _draft(grid: Grid, lines: list[Line], roles: Roles, name: str) -> Draft:
    texts = [grid.heading(column) for column in having(roles, "text")]
    about = without_die(texts[0]) if len(texts) == 1 and not is_plainly_public(texts[0]) else ""
    draft = Draft(name or about, [], grid.die or None, about=about, id=grid.sheet.id)
    spans = _rolled(grid, lines, roles, draft) if having(roles, "roll") else _weighed(lines, roles, draft)
    column = having(roles, "roll", "weight")[:1]
    dates, joined, unread, follows_row = list[str](), [], [], False
    for line, span in zip(lines, spans, strict=True):
        cell, row = "".join(map(line.cell, column)), _row(grid, line, roles, span or Span(0, 0), dates)
        if span:
            draft.rows.append(row)
            dates += [f"{cell} → {span}"] if span.from_date else []
        elif (
            not cell and row.text and follows_row and having(roles, "roll") and not having(grid.roles, "each")
        ):
            last = draft.rows[-1]
            joined += [line.number] if last.text else []
            last.text, last.secret = f"{last.text} {row.text}".strip(), f"{last.secret}\n{row.secret}".strip()
        elif cell not in (*DASHES, "0") and (cell or (row.text and not having(grid.roles, "each"))):
            unread.append(line)
        follows_row = bool(span) or (follows_row and not cell)
    if unread:
        lost = listed([line.number for line in unread])
        draft.notes.insert(0, note("lines_unread", lines=lost, text=excerpt(" ".join(unread[0].filled))))
    draft.notes += [note("dates_repaired", ranges=listed(dates))] if dates else []
    draft.notes += [note("lines_joined", lines=listed(joined))] if joined else []
    return draft


def _rolled(grid: Grid, lines: list[Line], roles: Roles, draft: Draft) -> list[Span | None]:
    columns = [having(roles, "roll")[0], *having(roles, "to")[:1]]
    draft.die = draft.die or die_in(grid.heading(columns[0]))
    spans = read_column(["-".join(filter(None, map(line.cell, columns))) for line in lines])
    if len(spans) > 1 and {*spans} == {Span(1, 1)}:
        # Markdown numbers a list by itself, so every item may be typed as "1."
        return [*counted_off([1] * len(spans))]
    return spans


def _weighed(lines: list[Line], roles: Roles, draft: Draft) -> list[Span | None]:
    """Decimal shares of 1 become per cent, and other fractions are multiplied until they are whole."""
    if columns := having(roles, "weight"):
        weights = [read_weight(it.cell(columns[0])) * (not it.is_total) for it in lines]
    else:
        weights = [Fraction(any(map(line.cell, having(roles, "text", "secret")))) for line in lines]
    if 0 < sum(weights) <= 1.01 and all(1000 % it.denominator == 0 and it < 1 for it in weights):
        weights = [weight * 100 for weight in weights]
    scale = min(
        Fraction(math.lcm(*(it.denominator for it in weights))), _LARGEST_DIE / Fraction(sum(weights) or 1)
    )
    widths = [math.ceil(weight * scale) for weight in weights]
    if columns or not draft.die:
        draft.notes.append(note("weights_used") if columns else note("no_numbers"))
    draft.die = draft.die or f"1d{sum(widths)}"
    return [span if width else None for span, width in zip(counted_off(widths), widths, strict=True)]


def _row(grid: Grid, line: Line, roles: Roles, span: Span, dates: list[str]) -> DraftRow:
    row, secrets = DraftRow(span, ""), []
    for column in having(roles, "text", "secret", "count"):
        cell, heading = line.cell(column), grid.heading(column)
        if not cell or (cell in DASHES and grid.width > 2):
            continue
        if roles[column] == "text":
            joint = " " if row.text[-1:] in ".!?" else ". " if heading else ", "
            row.text = f"{row.text}{joint}{cell}" if row.text else cell
            continue
        if roles[column] == "count":
            if (count := read_range(cell)) and count.from_date:
                dates.append(f"{cell} → {count}")
                cell = str(count)
            row.count = cell
        secrets.append(f"{heading}: {cell}" if folded(heading) and not is_for_the_gm(heading) else cell)
    row.link = next(iter(LINK.findall(row.text)), "")
    row.secret = "\n".join([*secrets, *map(str.strip, _COMMENT.findall(row.text))])
    row.text = with_plain_rolls(_COMMENT.sub("", LINK.sub("", row.text))).strip()
    return row
