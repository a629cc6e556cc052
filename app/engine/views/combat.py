"""The fight as a seat sees it. A hidden fighter has no place in the order, and in its turn nobody acts."""

from app.engine.kernel.decisions import Decision
from app.engine.kernel.preview import preview
from app.engine.kernel.seats import Seat
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.battle_map import current_map
from app.engine.model.character import Character, plays
from app.engine.model.fight import Exploration, Fight, Fighter, Figure, standing
from app.engine.model.system import turns_of
from app.engine.rules.combat.movement import Move
from app.engine.rules.combat.walker import Walker
from app.engine.rules.visibility.knowledge import as_known_to
from app.engine.rules.visibility.line_of_fire import steps_to
from app.engine.views.characters import characters
from app.engine.views.seat_view import SeatView, section


@section
def fight(view: SeatView) -> Json | None:
    world, known = view.world, characters(view)
    found = world.find(Fight)
    if found is None:
        return None
    fighters = [key for key in found.order if key in known]
    return {
        "started": found.started,
        "round": found.round,
        "turn": found.turn if found.turn in known else None,
        "order": [key for key in fighters if known[key]["alive"]],
        "cells": {key: world.get(Fighter, key).cell for key in fighters},
    }


@section
def exploration(view: SeatView) -> Json | None:
    """The battle map that the party is on, with those who stand on it and are not fighting."""
    world, known = view.world, characters(view)
    found = world.find(Exploration)
    if found is None:
        return None
    return {
        "started": found.started,
        "battle_map": found.field,
        "name": current_map(world).name,
        "cells": {figure.key: figure.cell for figure in world.all(Figure) if figure.key in known},
    }


def _approach(known: State, seat: Seat, actor: str, target: str) -> Json:
    """A move toward the target, as far as the turn allows."""
    turns = turns_of(known)
    move = preview(known, seat, Move(actor=actor, toward=target, steps=max(1, turns.stride(known, actor))))
    moved = move.event("moved")
    return {**move.offered(), "steps": moved.get("steps", 0), **turns.paid(known, move.after, actor)}


def _close_in(known: State, seat: Seat, actor: Character) -> Json | None:
    """Toward the nearest enemy, if that takes the fighter anywhere."""
    enemies = [other for other in standing(known) if other.side != actor.side]
    nearest = min(enemies, key=lambda enemy: steps_to(known, actor, enemy), default=None)
    if nearest is None or not turns_of(known).stride(known, actor.key):
        return None
    move = _approach(known, seat, actor.key, nearest.key)
    return move if move["steps"] and not move["why_not"] else None


@section
def actions(view: SeatView) -> Json | None:
    """What the acting fighter can do, for a seat that plays it."""
    world, now = view.world, fight(view)
    actor = now["turn"] if now else None
    if actor is None or not plays(world, view.seat, actor):
        return None
    known, character = as_known_to(world, view.seat), world.get(Character, actor)
    stride = turns_of(world).stride(world, actor)
    paused = bool(world.by_key(Decision.entity))
    reach = {} if paused else Walker(world, character).reach(stride)
    return {
        "actor": actor,
        "paused": paused,
        "stride": stride,
        "reach": [[x, y, steps] for (x, y), steps in reach.items()],
        "close_in": _close_in(known, view.seat, character),
        **turns_of(world).actions(known, view.seat, actor),
    }


@section
def approach(view: SeatView) -> Json | None:
    """The acting fighter's way toward the one that the subject names."""
    offered, now = actions(view), fight(view)
    if offered is None or now is None or view.subject not in now["order"]:
        return None
    return _approach(as_known_to(view.world, view.seat), view.seat, offered["actor"], view.subject)
