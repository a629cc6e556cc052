"""From drafts to the campaign's own tables."""

from dataclasses import dataclass

from app.engine.kernel.text import LONGEST_NAME, unlike
from app.engine.model.encounter_table import Row, Table
from app.importers.keys import fresh_key
from app.importers.limits import MOST_ROWS, MOST_TABLES, require_at_most
from app.importers.notes import Note, excerpt, listed, note
from app.importers.shelf import Shelf, names_of
from app.importers.sources.sheet import SPREADSHEET_ERRORS, Sheet, folded
from app.importers.tables.columns import drafts_of
from app.importers.tables.die import settle_die
from app.importers.tables.draft import Draft
from app.importers.tables.foes import Bestiary
from app.importers.tables.parts import parts_of

_LONGEST_TEXT = 20_000


@dataclass(frozen=True)
class ImportedTable:
    table: Table
    warnings: tuple[Note, ...]
    # For each row, what was made of the monsters that it names.
    remarks: tuple[tuple[Note, ...], ...]


@dataclass(frozen=True)
class ImportedTables:
    tables: tuple[ImportedTable, ...]
    warnings: tuple[Note, ...]


def drafts_in(sheets: list[Sheet]) -> tuple[list[Draft], list[Note]]:
    drafts: list[Draft] = []
    skipped = []
    for sheet in sheets:
        for part in parts_of(sheet):
            require_at_most(sum(bool(line.cells) for line in part.body), MOST_ROWS, "rows")
            found = drafts_of(part, sheet)
            drafts += found
            skipped += [draft.name or "…" for draft in found if draft.doubtful and not sheet.incidental]
            require_at_most(len(drafts), MOST_TABLES, "tables")
    if sure := [draft for draft in drafts if not draft.doubtful]:
        return sure, [note("tables_skipped", tables=listed(skipped))] if skipped else []
    return drafts, []


def tables_from(drafts: list[Draft], file_name: str, shelf: Shelf, warnings: list[Note]) -> ImportedTables:
    empty = [draft.name or file_name for draft in drafts if not draft.has_words]
    drafts = [draft for draft in drafts if draft.has_words]
    require_at_most(sum(len(draft.rows) for draft in drafts), 10 * MOST_ROWS, "rows_in_all")
    names = [excerpt(draft.name or file_name, LONGEST_NAME) for draft in drafts]
    taken = {table.key for table in shelf.tables} | shelf.spent_keys
    keys = [fresh_key(name, taken) for name in names]
    links = {name: table.key for table in shelf.tables for name in names_of(table.name)}
    links |= dict(zip(map(folded, names), keys, strict=True))
    bestiary = Bestiary(shelf.monsters)
    titles = [table.name for table in shelf.tables]
    for name in names:
        titles.append(unlike(name, titles))
    own = zip(drafts, keys, map(str, titles[len(shelf.tables) :]), strict=True)
    tables = tuple(_table(*table, bestiary, links) for table in own)
    return ImportedTables(
        tables, (*warnings, *([note("tables_empty", tables=listed(empty))] if empty else []))
    )


def _table(draft: Draft, key: str, name: str, bestiary: Bestiary, links: dict[str, str]) -> ImportedTable:
    die = settle_die(draft)
    drafted = sorted(draft.rows, key=lambda row: row.span.low)
    rows, remarks = [], []
    for row in drafted:
        foes, notes = bestiary.foes_in("" if row.link else row.text, row.count)
        text, secret = (written[:_LONGEST_TEXT].replace("\xa0", " ") for written in (row.text, row.secret))
        link = links.get(folded(row.link)) if row.link else None
        rows.append(
            Row(low=row.span.low, high=row.span.high, text=text, secret=secret, foes=tuple(foes), table=link)
        )
        remarks.append(tuple(notes))
    faults: dict[str, list[object]] = {
        "rows_empty": [row.span for row in drafted if not row.text],
        "rows_shortened": [
            row.span for row in drafted if max(len(row.text), len(row.secret)) > _LONGEST_TEXT
        ],
        "rows_with_errors": [row.span for row in drafted if row.text in SPREADSHEET_ERRORS],
        "links_missing": [row.link for row in drafted if row.link and folded(row.link) not in links],
    }
    warnings = [*draft.notes, *(note(code, rows=listed(found)) for code, found in faults.items() if found)]
    return ImportedTable(
        Table(key=key, name=name, die=die, rows=tuple(rows)), tuple(warnings), tuple(remarks)
    )
