"""What a grid's tables are called, and which of its columns make up each."""

import re
from collections.abc import Iterator
from dataclasses import replace

from app.importers.grid import Grid, Role, Roles, carried_down, having
from app.importers.headings import without_die
from app.importers.tables.ranges import read_column, read_weight, tiles


def with_layout(grid: Grid) -> Grid:
    """It follows from the header and the roles, so it has no control of its own."""
    name = next(filter(None, map(without_die, filter(_is_a_name, grid.titles))), "")
    return replace(grid, name=name, tables=tuple(_tables(grid)))


def _is_a_name(title: str) -> bool:
    is_prose = title.endswith(".") and len(title.split()) > 8
    return len(title) <= 120 and not is_prose and not re.match(r"#+ [^:]+: |###", title)


def _tables(grid: Grid) -> Iterator[tuple[str, Roles]]:
    """Each table's own columns: tables may stand side by side, or share some columns and have one each."""
    used = having(grid.roles, "roll", "to", "weight", "text", "secret", "count")
    rolls = having(grid.roles, "roll")
    sets: list[Roles] = [{}]
    for column in used:
        role, last = grid.roles[column], list(sets[-1].values())
        starts_anew = {"roll", "text"} <= {*last} and role == last[0] and column <= rolls[-1]
        if starts_anew and not _is_inner(grid, column, rolls):
            sets.append({})
        sets[-1][column] = role
    own = {column: _holds(grid, column) for column in having(grid.roles, "each")}
    counts = having(grid.roles, "count")
    for roles in sets:
        for column, role in own.items():
            # With several columns of counts, each is for the column before it.
            others = {it for it in counts if counts[1:] and it != column + 1}
            shared = {it: roles[it] for it in roles.keys() - others}
            yield without_die(grid.heading(column)), {**shared, column: role}
        yield from () if own else [("", roles)]


def _is_inner(grid: Grid, column: int, rolls: list[int]) -> bool:
    """Whether its rolls begin again for each roll of the column of rolls before it."""
    if column not in rolls[1:]:
        return False
    outer = carried_down(grid.column(rolls[rolls.index(column) - 1]))
    firsts = [
        roll for roll, it in zip(outer, read_column(grid.column(column)), strict=True) if it and it.low == 1
    ]
    return len({*firsts}) > 1 and len({*outer}) < len(outer) and not having(grid.roles, "split")


def _holds(grid: Grid, column: int) -> Role:
    """Whether a column that is a table of its own gives that table's texts, rolls or weights."""
    cells = grid.filled(column)
    spans = [span for span in read_column(cells) if span]
    if (
        having(grid.roles, "roll", "weight")
        or sum(map(bool, map(read_weight, cells))) + len(spans) < len(cells) / 2
    ):
        return "text"
    return "roll" if tiles(spans) or any(span.low != span.high for span in spans) else "weight"
