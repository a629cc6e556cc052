"""How a file was read, as data in one language: what `waytable inspect`, the API and the preview show."""

from collections.abc import Callable, Iterable

from app.engine.kernel.values import Json
from app.engine.kernel.world import Entity
from app.importers.cards.export import cells_of
from app.importers.cards.reading import ImportedCard, ImportedCards
from app.importers.maps.report import map_report
from app.importers.notes import Note
from app.importers.reading import Imported
from app.importers.tables.reading import ImportedTable, ImportedTables

# Words a message of the catalogues, given its key and its values.
Say = Callable[..., str]


def report(imported: Imported, say: Say) -> Json:
    warnings = _worded(imported.warnings, say)
    if isinstance(imported, ImportedTables):
        tables = [_table(table, say) for table in imported.tables]
        return {"kind": "tables", "tables": tables, "warnings": warnings}
    if isinstance(imported, ImportedCards):
        return {"kind": "cards", "cards": [_card(card, say) for card in imported.cards], "warnings": warnings}
    return map_report(imported, say)


def _table(imported: ImportedTable, say: Say) -> Json:
    table = imported.table
    return {
        "name": table.name,
        "die": table.die,
        "rows": len(table.rows),
        "warnings": _worded(imported.warnings, say),
        "remarks": [_worded(remarks, say) for remarks in imported.remarks],
        "thing": _to_save(table, brief=True),
    }


def _card(imported: ImportedCard, say: Say) -> Json:
    thing, old = imported.thing, imported.replaces
    model: type[Entity] = type(thing)
    # A new thing is compared with the defaults, so that only what the file says is shown.
    before = cells_of(old or model.model_construct())
    after = cells_of(thing)
    changes = [
        {"column": column.header, "was": before.get(column, "") if old else "", "now": after.get(column, "")}
        for column in {**after, **before}
        if before.get(column, "") != after.get(column, "") and column.field != "key"
    ]
    return {
        "name": thing.name,
        "status": "new" if old is None else "same" if old == thing else "changed",
        "changes": changes,
        "warnings": [
            f"{fault.field}: {say(f'refusal.{fault.code}', **fault.values)}" for fault in imported.faults
        ],
        # In full, or a field that went back to its default would keep its old value.
        "thing": _to_save(thing, brief=old is None),
    }


def _to_save(thing: Entity, *, brief: bool) -> Json:
    """As `save_to_library` takes it."""
    fields = thing.model_dump(mode="json", exclude={"key"}, exclude_defaults=brief)
    return {"kind": thing.entity, "key": thing.key, "fields": fields}


def _worded(notes: Iterable[Note], say: Say) -> list[str]:
    return [say(note.key, **note.values) for note in notes]
