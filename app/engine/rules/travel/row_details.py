"""A row as the GM reads it before accepting it, with whatever it names that is no longer there."""

from collections.abc import Iterator
from typing import cast

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State
from app.engine.model.battle_map import BattleMap
from app.engine.model.card import Card, is_obtainable
from app.engine.model.deleted import last_name
from app.engine.model.encounter_table import Outcome, Row, Table
from app.engine.model.monster import Monster
from app.engine.model.stat import stat_title
from app.engine.model.system import rollable
from app.engine.model.vendor import Vendor


class DeadLink(TypedDict):
    kind: str
    key: str
    name: Text


class Looks(TypedDict):
    """The name and icon of a monster or a card. Both are None for one that is no longer there."""

    name: Text | None
    icon: str | None


class FoesView(Looks):
    monster: str
    count: str
    hidden: bool


class FindView(Looks):
    card: str
    count: str
    quality: int
    chance: int


class OutcomeView(TypedDict):
    """With the outcome's other fields as they are stored."""

    foes: list[FoesView]
    items: list[FindView]
    vendor_name: Text | None
    battle_map_name: Text | None
    table_name: Text | None


class RowView(OutcomeView):
    dead_links: list[DeadLink]
    check: Extra | None


def _named_by(outcome: Outcome) -> Iterator[tuple[str, str | None]]:
    yield from (("monster", foes.monster) for foes in outcome.foes)
    yield from (("card", find.card) for find in outcome.items)
    for effect in outcome.effects:
        yield from (("monster", effect.monster), ("card", effect.card))
    yield from (("vendor", outcome.vendor), ("table", outcome.table), ("field", outcome.battle_map))


def dead_links(state: State, row: Row) -> Iterator[DeadLink]:
    """Each is a `kind` of thing, with its `key` and `name`. In play the row does all else that it says."""
    if row.check and row.check.skill not in rollable(state):
        yield {"kind": "skill", "key": row.check.skill, "name": stat_title(state, row.check.skill)}
    for outcome in row.outcomes:
        for kind, key in _named_by(outcome):
            if key and not (is_obtainable(state, key) if kind == "card" else state.lookup(kind, key)):
                name = last_name(state, kind, key)
                yield {"kind": "battle_map" if kind == "field" else kind, "key": key, "name": name}


def _label(found: Monster | Card | Vendor | None) -> Looks:
    return {"name": found.name if found else None, "icon": found.icon if found else None}


def _outcome_view(state: State, outcome: Outcome) -> OutcomeView:
    vendor = state.find(Vendor, outcome.vendor) if outcome.vendor else None
    table = state.find(Table, outcome.table) if outcome.table else None
    field = state.find(BattleMap, outcome.battle_map) if outcome.battle_map else None
    shown: OutcomeView = {
        "foes": [
            FoesView(
                **_label(state.find(Monster, it.monster)),
                monster=it.monster,
                count=it.count,
                hidden=it.hidden,
            )
            for it in outcome.foes
        ],
        "items": [
            FindView(
                **_label(state.find(Card, it.card)),
                card=it.card,
                count=it.count,
                quality=it.quality,
                chance=it.chance,
            )
            for it in outcome.items
        ],
        "vendor_name": vendor.name if vendor else None,
        "battle_map_name": field.name if field else None,
        "table_name": table.name if table else None,
    }
    return cast(OutcomeView, {**outcome.model_dump(), **shown})


def row_view(state: State, row: Row) -> RowView:
    check = (
        {
            **dict(row.check),
            "success": _outcome_view(state, row.check.success),
            "failure": _outcome_view(state, row.check.failure),
        }
        if row.check
        else None
    )
    return {**_outcome_view(state, row), "dead_links": list(dead_links(state, row)), "check": check}
