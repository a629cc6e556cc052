"""A row as the GM reads it before accepting it, with whatever it names that is no longer there."""

from collections.abc import Iterator

from app.engine.characters.bestiary import Monster
from app.engine.fights.field import Field
from app.engine.items.cards import Card, is_obtainable
from app.engine.trade.vendors import Vendor
from app.engine.travel.tables import Outcome, Row, Table
from app.engine.values import Json
from app.engine.world import State


def dead_links(state: State, row: Row) -> Iterator[Json]:
    """Each is a `kind` of thing and its `key`. In play the row does everything else that it says."""
    if row.check and row.check.skill not in state.system.sheets.rollable(state):
        yield {"kind": "skill", "key": row.check.skill}
    for outcome in (row, row.check.success, row.check.failure) if row.check else (row,):
        for foes in outcome.foes:
            if not state.find(Monster, foes.monster):
                yield {"kind": "monster", "key": foes.monster}
        for find in outcome.items:
            if not is_obtainable(state, find.card):
                yield {"kind": "card", "key": find.card}
        if outcome.vendor and not state.find(Vendor, outcome.vendor):
            yield {"kind": "vendor", "key": outcome.vendor}
        if outcome.table and not state.find(Table, outcome.table):
            yield {"kind": "table", "key": outcome.table}
        if outcome.battle_map and not state.find(Field, outcome.battle_map):
            yield {"kind": "battle_map", "key": outcome.battle_map}


def _label(found: Monster | Card | Vendor | None) -> Json:
    return {"name": found.name if found else None, "icon": found.icon if found else None}


def _outcome_view(state: State, outcome: Outcome) -> Json:
    vendor = state.find(Vendor, outcome.vendor) if outcome.vendor else None
    table = state.find(Table, outcome.table) if outcome.table else None
    field = state.find(Field, outcome.battle_map) if outcome.battle_map else None
    return {
        **outcome.model_dump(),
        "foes": [{**foes.model_dump(), **_label(state.find(Monster, foes.monster))} for foes in outcome.foes],
        "items": [{**find.model_dump(), **_label(state.find(Card, find.card))} for find in outcome.items],
        "vendor_name": vendor.name if vendor else None,
        "battle_map_name": field.name if field else None,
        "table_name": table.name if table else None,
    }


def row_view(state: State, row: Row) -> Json:
    shown = {**_outcome_view(state, row), "dead_links": list(dead_links(state, row))}
    if row.check:
        shown["check"] |= {
            "success": _outcome_view(state, row.check.success),
            "failure": _outcome_view(state, row.check.failure),
        }
    return shown
