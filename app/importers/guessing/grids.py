"""Setting the controls of every grid in a file."""

from dataclasses import replace

from app.engine.kernel.refusal import Invalid
from app.importers.cards.columns import column_named
from app.importers.grid import ROLES, Correction, Grid
from app.importers.guessing.cards import guess_cards, guess_columns
from app.importers.guessing.cutting import cut, runs_across, turned
from app.importers.guessing.doubts import Verdict, verdict_on
from app.importers.guessing.header import guess_die, guess_header
from app.importers.guessing.layout import with_layout
from app.importers.guessing.roles import guess_roles
from app.importers.limits import MOST_ROWS, MOST_TABLES, require_at_most
from app.importers.shelf import Shelf
from app.importers.sources.sheet import Sheet


def guess_grids(
    sheets: list[Sheet], shelf: Shelf, corrections: dict[int, Correction]
) -> list[tuple[Grid, Verdict]]:
    """Correcting one grid changes nothing about another."""
    guessed: list[tuple[Sheet, Grid, Verdict]] = []
    for sheet in (sheet for sheet in sheets if any(line.cells for line in sheet.lines)):
        if cards := guess_cards(sheet, shelf):
            guessed.append((sheet, cards, "sure"))
            continue
        for part in cut(sheet):
            # A title and a header are no rows.
            require_at_most(sum(bool(line.cells) for line in part.lines) - 2, MOST_ROWS, "rows")
            grid = _with_controls(part, shelf, Correction(kind="table"))
            guessed.append((part, grid, "no" if sheet.listed else verdict_on(grid)))
            require_at_most(len(guessed), MOST_TABLES, "tables")
    taken = ("sure",) if any(verdict == "sure" for *_, verdict in guessed) else ("likely",)
    if unknown := corrections.keys() - range(len(guessed)):
        raise Invalid("import_no_such_grid", grid=min(unknown))
    grids: list[tuple[Grid, Verdict]] = []
    for at, (sheet, grid, verdict) in enumerate(guessed):
        if given := corrections.get(at):
            grids.append((_with_controls(sheet, shelf, given.but(kind=given.kind or grid.kind)), "sure"))
        else:
            grids.append((grid if verdict in taken else replace(grid, kind="skip"), verdict))
    return [(with_layout(grid) if grid.kind == "table" else grid, verdict) for grid, verdict in grids]


def _with_controls(sheet: Sheet, shelf: Shelf, given: Correction) -> Grid:
    is_cards = given.kind in shelf.models
    across = (not is_cards and runs_across(sheet)) if given.across is None else given.across
    sheet = turned(sheet) if across else sheet
    _require_roles(given, Grid(sheet).width, shelf)
    grid = guess_columns(sheet, shelf, given) if is_cards else _table(sheet, given)
    return replace(grid, kind=given.kind or "table", across=across)


def _require_roles(given: Correction, width: int, shelf: Shelf) -> None:
    """A misspelt "secret" must not leave its column to be read out."""
    for column, role in given.roles.items():
        if not 0 <= column < width:
            raise Invalid("import_no_such_column", column=column)
        is_known = column_named(role, given.kind, shelf) if given.kind in shelf.models else role in ROLES
        if not is_known and role != "ignore":
            raise Invalid("import_no_such_role", role=role)


def _table(sheet: Sheet, given: Correction) -> Grid:
    grid = Grid(sheet, header=guess_header(sheet) if given.header is None else given.header)
    grid = replace(grid, roles=guess_roles(grid) | given.roles)
    return replace(grid, die=guess_die(grid) if given.die is None else given.die.strip())
