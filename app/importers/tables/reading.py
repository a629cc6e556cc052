"""From drafts to the campaign's own tables."""

from collections import Counter
from dataclasses import dataclass

from app.engine.kernel.text import LONGEST_NAME, Names
from app.engine.model.encounter_table import Row, Table
from app.importers.keys import fresh_key
from app.importers.notes import Note, excerpt, listed, note
from app.importers.shelf import Shelf, names_of
from app.importers.sources.sheet import SPREADSHEET_ERRORS, folded
from app.importers.tables.die import settle_die
from app.importers.tables.draft import Draft
from app.importers.tables.foes import Bestiary

_LONGEST_TEXT = 20_000

# The key of each table that a row may lead to.
Links = dict[Draft | str, str]


@dataclass(frozen=True)
class ImportedTable:
    table: Table
    warnings: tuple[Note, ...]
    # For each row, what was made of the monsters that it names.
    remarks: tuple[tuple[Note, ...], ...]
    grid: int | None


def tables_from(drafts: list[Draft], file_name: str, shelf: Shelf) -> tuple[ImportedTable, ...]:
    names = [draft.name or file_name for draft in drafts]
    shared = {name for name, count in Counter(names).items() if count > 1}
    titles, own = Names(table.name for table in shelf.tables), {}
    for draft, name in zip(drafts, names, strict=True):
        told_apart = f"{name}: {draft.about}" if name in shared and draft.about not in ("", name) else name
        own[draft] = str(titles.take(excerpt(told_apart, LONGEST_NAME)))
    taken = {table.key for table in shelf.tables} | shelf.reserved_keys
    links: Links = {draft: fresh_key(name, taken) for draft, name in own.items()}
    links |= {name: table.key for table in shelf.tables for name in names_of(table.name)}
    links |= {folded(name): links[it] for it in reversed(drafts) for name in (it.name, it.id) if folded(name)}
    bestiary = Bestiary(shelf.monsters)
    return tuple(_table(draft, name, bestiary, links) for draft, name in own.items())


def _table(draft: Draft, name: str, bestiary: Bestiary, links: Links) -> ImportedTable:
    die = settle_die(draft)
    drafted = sorted(draft.rows, key=lambda row: row.span.low)
    rows, remarks, unlinked = [], [], list[object]()
    for row in drafted:
        foes, notes = bestiary.foes_in("" if row.link else row.text, row.count)
        link = links.get(folded(row.link) if isinstance(row.link, str) else row.link)
        if isinstance(row.link, str) and row.link and link is None:
            unlinked.append(row.link)
            row.text = row.text or row.link
        text, secret = (written[:_LONGEST_TEXT].replace("\xa0", " ") for written in (row.text, row.secret))
        rows.append(
            Row(low=row.span.low, high=row.span.high, text=text, secret=secret, foes=tuple(foes), table=link)
        )
        remarks.append(tuple(notes))
    faults: dict[str, list[object]] = {
        "rows_empty": [row.span for row in drafted if not (row.text or row.link)],
        "rows_shortened": [
            row.span for row in drafted if max(len(row.text), len(row.secret)) > _LONGEST_TEXT
        ],
        "rows_with_errors": [row.span for row in drafted if row.text in SPREADSHEET_ERRORS],
        "links_missing": unlinked,
    }
    warnings = [*draft.notes, *(note(code, rows=listed(found)) for code, found in faults.items() if found)]
    return ImportedTable(
        Table(key=links[draft], name=name, die=die, rows=tuple(rows)),
        tuple(warnings),
        tuple(remarks),
        draft.grid,
    )
