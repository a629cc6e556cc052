"""Telling a list of cards or monsters by its header, and which field each of its columns holds."""

from dataclasses import replace

from app.importers.cards.columns import column_named, meanings, reads_as
from app.importers.grid import Correction, Grid, Roles
from app.importers.headings import COUNTERS, meaning_of
from app.importers.shelf import Shelf
from app.importers.sources.sheet import Sheet, folded
from app.importers.tables.ranges import read_range

# A name and a description alone could head any table at all.
_COMMON = ("name", "text", "ignore")
_SAMPLE = 20


def guess_cards(sheet: Sheet, shelf: Shelf) -> Grid | None:
    headers = [line for line in sheet.lines[:40] if len(line.filled) > 1 and not read_range(line.cell(0))]
    for line in [] if sheet.typed else headers[:10]:
        guesses = (
            guess_columns(sheet, shelf, Correction(kind=kind, header=line.number)) for kind in shelf.models
        )
        grid = max(guesses, key=_telling_columns)
        fields = {role.partition(".")[0] for role in grid.roles.values()} - {"ignore"}
        if (
            _telling_columns(grid) >= (1 if fields & {"name", "key"} else 3)
            and len(fields) > 1
            and not _is_rolled(grid)
        ):
            return grid
    return None


def guess_columns(sheet: Sheet, shelf: Shelf, given: Correction) -> Grid:
    """A column is left out if none of its cells suits the field, as a monster's size of "Medium" does not."""
    first = next((line.number for line in sheet.lines if len(line.filled) > 1), 0)
    grid = Grid(sheet, given.kind or "card", header=first if given.header is None else given.header)
    sample = replace(grid, sheet=replace(sheet, lines=sheet.lines[: 50 + _SAMPLE]))
    roles: Roles = {}
    for at in range(sample.width):
        heading = "price" if _is_a_price(sample, at, shelf) else grid.heading(at)
        column, cells = column_named(heading, grid.kind, shelf), sample.filled(at)[:_SAMPLE]
        fits = column and (not cells or any(reads_as(column, cell, grid.kind, shelf) for cell in cells))
        # In a program's JSON, an id or a second column for one field is no mistake, and is just left out.
        is_spare = (
            sheet.listed and column and (column.header in roles.values() or folded(grid.heading(at)) == "id")
        )
        roles[at] = column.header if column and fits and not is_spare else "ignore"
    return replace(grid, roles={at: given.roles.get(at, role) for at, role in roles.items()})


def _is_a_price(grid: Grid, column: int, shelf: Shelf) -> bool:
    """A Cost is what an ability takes to use, but in a list of goods with no Price it is that."""
    if folded(grid.heading(column)) != "cost":
        return False
    cells = (cell for line in grid.sheet.lines for cell in line.filled if folded(cell) != "cost")
    return not any(meanings(cell, ["price", "ability"], shelf) for cell in cells)


def _telling_columns(grid: Grid) -> int:
    """Damage with no health beside it tells of weapons, and not of monsters."""
    roles = grid.roles.values()
    common = (*_COMMON, "damage") if grid.kind == "monster" and "stats.max_hp" not in roles else _COMMON
    return sum(role.partition(".")[0] not in common for role in roles)


def _is_rolled(grid: Grid) -> bool:
    """ "Range, Name" may head an encounter table as well as a list of weapons."""
    unknown = [it for at, it in enumerate(grid.headings) if grid.roles.get(at) == "ignore"]
    spans = [read_range(line.cell(0)) for line in grid.body[:_SAMPLE]]
    is_ranged = all(spans) and any(span and span.low != span.high for span in spans)
    return is_ranged or any(
        meaning_of(it) == "roll" and it.lower() not in COUNTERS for it in unknown if not grid.sheet.listed
    )
