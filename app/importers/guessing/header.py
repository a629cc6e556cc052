"""Which line heads a table, and which die the lines above it name."""

import re

from app.engine.dice.notation import span
from app.importers.grid import Grid, having
from app.importers.guessing.cutting import is_row, number_column
from app.importers.headings import die_in, meaning_of, names_a_setting
from app.importers.sources.sheet import Line, Sheet
from app.importers.tables.die import spelled
from app.importers.tables.ranges import read_column

# "d6 Rumours", "2d6" or "Rumours (1d6)". "1d6 wolves" is a row, and "He has a hook (d4)." is prose.
_TITLE_WITH_DIE = re.compile(
    r"(?i)^[*# ]*[dкд][0-9%]+\b|^[0-9]*[dкд][0-9%]+$|[(\[][0-9]*[dкд][0-9%]+[)\]][*:]*$"
)


def guess_header(sheet: Sheet) -> int:
    lines = [line for line in sheet.lines if line.cells]
    # Markdown must have a header, so people put the first row there.
    if sheet.headed and not (lines[0].cell(0).startswith(("1", "01")) and is_row(lines[0], 0)):
        return lines[0].number
    if numbers := number_column(sheet):
        above = lines[: next(at for at, line in enumerate(lines) if is_row(line, numbers[0]))]
        known = [line for line in above if len(line.filled) > 1 and meaning_of(line.cell(numbers[0]))]
        return next((line.number for line in reversed(known or above)), 0)
    is_wide, titles = sum(len(line.filled) > 1 for line in lines) * 2 > len(lines), 0
    while lines[titles + 2 :] and len(lines[titles].filled) == 1 and (is_wide or _is_title(lines, titles)):
        titles += 1
    headers = [at for at, line in enumerate(lines[:-1][: titles + 2]) if _is_header(line, at == titles)]
    last = max(headers, default=titles - 1)
    return lines[last].number if last >= 0 else 0


def _is_title(lines: list[Line], at: int) -> bool:
    """Under a title that names a die, "d6 wolves" is the first row."""
    *earlier, text = (line.filled[0][:200] for line in lines[: at + 1])
    here, below, further = (line.number for line in lines[at : at + 3])
    names_die = _TITLE_WITH_DIE.search(text) and not any(map(_TITLE_WITH_DIE.search, earlier))
    return bool(names_die) or text.startswith("#") or text.endswith(":") or here + 2 <= below == further - 1


def _is_header(line: Line, is_first: bool) -> bool:
    short = [cell for cell in line.filled if len(cell.split()) <= 2 and not cell[0].isdigit()]
    known, settings = sum(bool(meaning_of(cell)) for cell in short), sum(map(names_a_setting, short))
    return known + settings >= max(2, len(line.filled)) or (is_first and (known > 0 or settings > 1))


def guess_die(grid: Grid) -> str:
    """One that is mentioned nearby and fits the rows, or else the one in the title."""
    rolls = having(grid.roles, "roll")
    if having(grid.roles, "weight") or any(
        die_in(grid.heading(it)) for it in having(grid.roles, "roll", "each")
    ):
        return ""
    ends = [end for column in rolls[:1] for it in read_column(grid.column(column)) if it for end in it[:2]]
    covered = (min(ends), max(ends)) if len({*ends}) > 1 else (1, len(grid.body))
    nearby = filter(None, map(die_in, [*grid.titles, grid.sheet.lead, *grid.headings]))
    fitting = [die for die in nearby if (exact := spelled(die)) and span(exact) == covered]
    titled = [die_in(title) for title in grid.titles[:2] if rolls and _TITLE_WITH_DIE.search(title[:200])]
    return next(filter(None, [*fitting, *titled]), "")
