"""How a file was read, as data in one language: what `waytable inspect`, the API and the preview show."""

from collections.abc import Callable, Iterable
from typing import get_args

from app.engine.kernel.values import Json
from app.engine.kernel.world import Entity
from app.importers.cards.columns import columns_of
from app.importers.cards.export import cells_of
from app.importers.cards.reading import ImportedCard
from app.importers.decoding import ENCODINGS
from app.importers.grid import KINDS, ROLES, Grid, Separator
from app.importers.maps.plans import BattlePlan, ImportedMap
from app.importers.notes import Note, excerpt
from app.importers.reading import Imported, ImportedLibrary
from app.importers.shelf import Shelf
from app.importers.tables.reading import ImportedTable

# Words a message of the catalogues, given its key and its values.
Say = Callable[..., str]
LINES_SHOWN = 6


def report(imported: Imported, say: Say) -> Json:
    if not isinstance(imported, ImportedLibrary):
        return _map(imported, say)
    is_cards = not imported.is_empty and len(imported.cards) >= len(imported.tables)
    return {
        "kind": "cards" if is_cards else "tables",
        "tables": [_table(table, say) for table in imported.tables],
        "cards": [_card(card, say) for card in imported.cards],
        "warnings": worded(imported.warnings, say),
        "encoding": imported.encoding,
        "separator": imported.separator,
        "grids": [*map(_grid, imported.grids)],
    }


def choices(shelf: Shelf) -> Json:
    """What each control can be set to."""
    columns = {kind: columns_of(kind, shelf) for kind in shelf.models}
    return {
        "encodings": ENCODINGS,
        "separators": get_args(Separator),
        "kinds": KINDS,
        "roles": ROLES,
        **columns,
    }


def _map(plan: ImportedMap, say: Say) -> Json:
    width, height = plan.grid
    makes = "battle_map" if isinstance(plan, BattlePlan) else "world"
    counted = [say(f"map_import.count.{name}", n=n) for name, n in plan.counts.items() if n]
    return {
        "kind": "map",
        "makes": makes,
        "grid": plan.grid,
        "title": plan.title if isinstance(plan, BattlePlan) else "",
        "wants_picture": isinstance(plan, BattlePlan) and plan.wants_picture,
        **plan.counts,
        "summary": [say(f"map_import.{makes}", width=width, height=height), *counted],
        "warnings": worded(plan.warnings, say),
    }


def _grid(grid: Grid) -> Json:
    """With its last lines above the rows, and the first of those."""
    lines = [*grid.above[-LINES_SHOWN:], *grid.body[:LINES_SHOWN]]
    return {
        "kind": grid.kind,
        "across": grid.across,
        "header": grid.header,
        "roles": [grid.roles.get(column, "ignore") for column in range(grid.width)],
        "die": grid.die,
        "title": next(iter(grid.titles), ""),
        "lines": [{"number": line.number, "cells": [*map(excerpt, line.cells)]} for line in lines],
        "more": max(0, len(grid.body) - LINES_SHOWN),
    }


def _table(imported: ImportedTable, say: Say) -> Json:
    table = imported.table
    return {
        "name": table.name,
        "die": table.die,
        "rows": len(table.rows),
        "grid": imported.grid,
        "warnings": worded(imported.warnings, say),
        "remarks": [worded(remarks, say) for remarks in imported.remarks],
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


def worded(notes: Iterable[Note], say: Say) -> list[str]:
    return [say(note.key, **note.values) for note in notes]
