"""The scenes that the GM is offered to try a change on, with those that suit it already chosen."""

from collections.abc import Collection

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.character import belongings, travellers
from app.engine.model.encounter_table import Table
from app.engine.model.monster import Monster
from app.engine.model.party import Party, TravelRules, party_spot
from app.engine.model.world_map import Place
from app.engine.rules.combat.lineup import MOST_FOES
from app.engine.rules.library.things import title_of as name_of
from app.engine.rules.trials.comparing import MOST_SCENES
from app.engine.rules.trials.forecast import fights_in
from app.engine.rules.trials.scenes import LONGEST_MARCH, RowFight, TableRoll, Title, title_of
from app.engine.views.labels import Label, label
from app.engine.views.seat_view import SeatView, gm_section

# Every scene makes the others slower.
MOST_SUGGESTED = 3
# The key that a monster or a table goes by in a trial until it has been saved.
UNSAVED = "unsaved-draft"


class Offer(TypedDict):
    scene: Json
    title: Title
    chosen: bool


class TableOffers(Label):
    whole: Offer
    rows: list[Offer]


class TrialChoices(TypedDict):
    kind: str
    key: str
    name: Text | None
    tables: list[TableOffers]
    # The rows that have the monster which is being tried.
    own_rows: list[Offer]
    # The key of the monster to fight so many of, if no table suits.
    monster: str | None
    monsters: list[Label]
    places: list[Label]
    route: int
    marches: bool
    has_party: bool
    most: dict[str, int]


def _fights(table: Table) -> list[RowFight]:
    return [
        RowFight(table=table.key, row=place) for place, row in enumerate(table.rows) if any(fights_in(row))
    ]


def _rows_with(state: State, monsters: Collection[str]) -> list[RowFight]:
    """The fights that have any of these monsters, those of the party's region first."""
    near = party_spot(state).region.tables.values()
    tables = sorted(state.all(Table), key=lambda table: table.key not in near)
    rows = (row for table in tables for row in _fights(table))
    return [row for row in rows if any(group.monster in monsters for group in row.outcome(state).foes)]


def _monsters_concerned(state: State, kind: str, key: str) -> list[str]:
    """The monster itself, or those with a card or a talent that no hero has."""
    if kind == "monster":
        return [key]
    held = (
        (*hero.abilities, *hero.talents, *(item.card for item in belongings(hero)))
        for hero in travellers(state)
    )
    if kind not in ("card", "talent") or any(key in keys for keys in held):
        return []
    return [it.key for it in state.all(Monster) if key in (*it.equip, *it.abilities, *it.talents)]


@gm_section
def trial_choices(view: SeatView) -> TrialChoices:
    """The subject is what is being changed, as in `monster/wolf`, `table/` or `setting/food_per_cell`."""
    world, party = view.world, view.world.get(Party)
    kind, _, key = view.subject.partition("/")
    thing = world.lookup(kind, key) if kind in world.system.registry.entities else None
    key = key or UNSAVED
    concerned = _monsters_concerned(world, kind, key)
    rows = _rows_with(world, concerned)
    tables = [table for table in world.all(Table) if _fights(table) or table is thing]
    near = [key] if kind == "table" else party_spot(world).region.tables.values()
    chosen: list[RowFight | TableRoll] = [*rows[:MOST_SUGGESTED]]
    marches = kind == "trigger" or key in TravelRules.model_fields
    if not concerned and key not in TravelRules.model_fields:
        chosen += [TableRoll(table=table.key) for table in tables if table.key in near]
    monsters = [label(monster) for monster in world.all(Monster)]
    stand_ins = concerned or [it["key"] for it in monsters if not marches and kind != "table"]

    def offer(scene: RowFight | TableRoll) -> Offer:
        return {"scene": scene.model_dump(), "title": title_of(world, scene), "chosen": scene in chosen}

    return {
        "kind": kind,
        "key": key,
        "name": name_of(world, thing) if thing else None,
        "tables": [
            {
                **label(table),
                "whole": offer(TableRoll(table=table.key)),
                "rows": [offer(row) for row in _fights(table)],
            }
            for table in tables
        ],
        "own_rows": [offer(row) for row in rows if kind == "monster"],
        "monster": stand_ins[0] if stand_ins and not chosen else None,
        "monsters": monsters,
        "places": [
            label(place)
            for place in world.all(Place)
            if place.map == party.map and place.style == "site" and place.cell != party.cell
        ],
        "route": len(party.route),
        "marches": marches,
        "has_party": bool(travellers(world)),
        "most": {"scenes": MOST_SCENES, "foes": MOST_FOES, "cells": LONGEST_MARCH},
    }
