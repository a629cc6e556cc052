"""The fight as a seat sees it. A hidden fighter has no place in the order, and in its turn nobody acts."""

from typing import cast

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.kernel.decisions import Decision
from app.engine.kernel.preview import Offer, preview
from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.battle_map import current_map
from app.engine.model.card import Card
from app.engine.model.character import Character, plays
from app.engine.model.events.combat import Moved
from app.engine.model.fight import Exploration, Fight, Fighter, Figure, standing, takes_turns
from app.engine.model.system import turns_of
from app.engine.rules.abilities.aiming import area_of
from app.engine.rules.combat.movement import Move
from app.engine.rules.combat.turns import stride_of
from app.engine.rules.combat.walker import Walker
from app.engine.rules.visibility.knowledge import as_known_to
from app.engine.rules.visibility.line_of_fire import is_clear_between, steps_to
from app.engine.rules.visibility.sight import layout_of, party_sight
from app.engine.views.abilities import AbilityOption, PoolView, ability_options, pool_views
from app.engine.views.characters import is_mine, known
from app.engine.views.labels import extended
from app.engine.views.rulings import RulingOption, ruling_options
from app.engine.views.seat_view import SeatView, section


class FightView(TypedDict):
    started: int
    round: int
    turn: str | None
    order: list[str]
    cells: dict[str, Cell]
    # Whom each last attacked.
    targets: dict[str, str]


class ExplorationView(TypedDict):
    started: int
    battle_map: str
    name: Text | None
    cells: dict[str, Cell]


class Approach(Offer):
    """With what the system says that it costs."""

    steps: int


class Options(TypedDict):
    actor: str
    paused: bool
    stride: int
    reach: list[list[int]]
    close_in: Approach | None
    abilities: list[AbilityOption]
    pools: list[PoolView]


class Actions(Options):
    """With the system's attacks and other options."""

    rulings: list[RulingOption]


class Blow(Offer):
    chance: float | None


class Orders(TypedDict):
    actor: str
    paused: bool
    stride: int
    reach: list[list[int]]
    # By target: the first attack that can be made on it, or else the first that cannot.
    blows: dict[str, Blow]


@section
def fight(view: SeatView) -> FightView | None:
    world, seen = view.world, known(view)
    found = world.find(Fight)
    if found is None:
        return None
    fighters = [key for key in found.order if key in seen]
    order = [key for key in fighters if takes_turns(world, key)]
    return {
        "started": found.started,
        "round": found.round,
        "turn": found.turn if found.turn in seen else None,
        "order": order,
        "targets": {key: other for key in order if (other := world.get(Fighter, key).target) in order},
        "cells": {key: world.get(Fighter, key).cell for key in fighters},
    }


@section
def exploration(view: SeatView) -> ExplorationView | None:
    """The battle map that the party is on, with those who stand on it and are not fighting."""
    world, seen = view.world, known(view)
    found = world.find(Exploration)
    if found is None:
        return None
    return {
        "started": found.started,
        "battle_map": found.field,
        "name": current_map(world).name,
        "cells": {figure.key: figure.cell for figure in world.all(Figure) if figure.key in seen},
    }


def _approach(state: State, seat: Seat, actor: str, target: str) -> Approach:
    """A move toward the target, as far as the turn allows."""
    turns = turns_of(state)
    move = preview(state, seat, Move(actor=actor, toward=target, steps=max(1, turns.stride(state, actor))))
    moved = move.first(Moved)
    shown: Approach = {**move.offered(), "steps": moved.steps + moved.slowed if moved else 0}
    return extended(shown, turns.paid(state, move.after, actor))


def _close_in(state: State, seat: Seat, actor: Character) -> Approach | None:
    """Toward the nearest enemy, if that takes the fighter anywhere."""
    enemies = [other for other in standing(state) if other.opposes(actor)]
    nearest = min(enemies, key=lambda enemy: steps_to(state, actor, enemy), default=None)
    if nearest is None or not stride_of(state, actor.key):
        return None
    move = _approach(state, seat, actor.key, nearest.key)
    return move if move["steps"] and not move["why_not"] else None


def _acting(state: State) -> Character:
    return state.get(Character, state.get(Fight).turn or "")


def _options(state: State, seat: Seat, world: State, actor: Character) -> Options:
    stride, paused = stride_of(world, actor.key), bool(world.by_key(Decision.entity))
    reach = {} if paused else Walker(world, actor).reach(stride)
    return {
        "actor": actor.key,
        "paused": paused,
        "stride": stride,
        "reach": [[x, y, steps] for (x, y), steps in reach.items()],
        "close_in": _close_in(state, seat, actor),
        "abilities": ability_options(state, seat, actor),
        "pools": pool_views(world, actor),
    }


@section
def actions(view: SeatView) -> Actions | None:
    """What the acting fighter can do, for a seat that plays it."""
    world, found = view.world, view.world.find(Fight)
    actor = found.turn if found else None
    if actor is None or not (is_mine(view, actor) and plays(world, view.seat, actor)):
        return None
    state, character = as_known_to(world, view.seat), world.get(Character, actor)
    if state is world:
        # A player from whom nothing is hidden has the GM's.
        options = view.kept("options", lambda: _options(world, GM, world, _acting(world)))
    else:
        options = _options(state, view.seat, world, character)
    rulings = ruling_options(state, view.seat, character) if character.side == "party" else []
    return extended(Actions(**options, rulings=rulings), turns_of(world).actions(state, view.seat, actor))


@section
def orders(view: SeatView) -> Orders | None:
    """The part of `actions` that a click on the field needs: where to move, and whom to attack."""
    if (offered := actions(view)) is None:
        return None
    blows: dict[str, Blow] = {}
    for aim in (aim for attack in cast(Json, offered).get("attacks", ()) for aim in attack["targets"]):
        if (first := blows.get(aim["target"])) is None or (first["why_not"] and not aim["why_not"]):
            blows[aim["target"]] = {
                "command": aim["command"],
                "why_not": aim["why_not"],
                "chance": aim["chance"],
            }
    return {
        "actor": offered["actor"],
        "paused": offered["paused"],
        "stride": offered["stride"],
        "reach": offered["reach"],
        "blows": blows,
    }


@section
def approach(view: SeatView) -> Approach | None:
    """The acting fighter's way toward the one that the subject names."""
    offered, now = actions(view), fight(view)
    if offered is None or now is None or view.subject not in now["order"]:
        return None
    return _approach(as_known_to(view.world, view.seat), view.seat, offered["actor"], view.subject)


@section
def aimed_area(view: SeatView) -> list[Cell]:
    """The cells that an ability of the acting fighter would cover. The subject is `ability/target`."""
    offered, (key, _, target) = actions(view), view.subject.partition("/")
    if offered is None:
        return []
    state = as_known_to(view.world, view.seat)
    actor = state.get(Character, offered["actor"])
    if key not in actor.abilities or not (card := state.get(Card, key)).area:
        return []
    area, field = area_of(state, actor, card, state.get(Character, target or actor.key)), current_map(state)
    cells = (
        cell
        for cell in area.cells()
        if field.holds(cell) and is_clear_between(state, Footprint(area.origin), Footprint(cell))
    )
    # Of a place that the party has not seen, not even the shape is told.
    layout = layout_of(state)
    return [cell for cell in cells if view.is_gm or not layout.hides or party_sight(state) & layout.bit(cell)]
