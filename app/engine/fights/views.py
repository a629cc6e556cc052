"""The fight as a seat sees it. A hidden fighter has no place in the order, and in its turn nobody acts."""

from app.engine.characters.character import Character, plays
from app.engine.fights.field import field_of
from app.engine.fights.fight import Exploration, Fight, Fighter, Figure
from app.engine.fights.line_of_fire import steps_to
from app.engine.fights.movement import Move
from app.engine.fights.turns import standing
from app.engine.fights.walker import Walker
from app.engine.preview import as_known_to, preview
from app.engine.seats import Seat
from app.engine.steps import Decision
from app.engine.values import Json
from app.engine.views import Look, section
from app.engine.world import State


@section(in_view=True)
def fight(look: Look) -> Json | None:
    world, known = look.world, look["characters"]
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


@section(in_view=True, on_board=True)
def exploration(look: Look) -> Json | None:
    """The battle map that the party is on, with those who stand on it and are not fighting."""
    world, known = look.world, look["characters"]
    found = world.find(Exploration)
    if found is None:
        return None
    return {
        "started": found.started,
        "battle_map": found.field,
        "name": field_of(world).name,
        "cells": {figure.key: figure.cell for figure in world.all(Figure) if figure.key in known},
    }


def _approach(known: State, seat: Seat, actor: str, target: str) -> Json:
    """A move toward the target, as far as the turn allows."""
    turns = known.system.turns
    move = preview(known, seat, Move(actor=actor, toward=target, steps=max(1, turns.stride(known, actor))))
    moved = move.event("moved")
    return {**move.offered(), "steps": moved.get("steps", 0), **turns.paid(known, move.after, actor)}


def _close_in(known: State, seat: Seat, actor: Character) -> Json | None:
    """Toward the nearest enemy, if that takes the fighter anywhere."""
    enemies = [other for other in standing(known) if other.side != actor.side]
    nearest = min(enemies, key=lambda enemy: steps_to(known, actor, enemy), default=None)
    if nearest is None or not known.system.turns.stride(known, actor.key):
        return None
    move = _approach(known, seat, actor.key, nearest.key)
    return move if move["steps"] and not move["why_not"] else None


@section(in_view=True)
def actions(look: Look) -> Json | None:
    """What the acting fighter can do, for a seat that plays it."""
    world, actor = look.world, look["fight"] and look["fight"]["turn"]
    if actor is None or not plays(world, look.seat, actor):
        return None
    known, character = as_known_to(world, look.seat), world.get(Character, actor)
    stride = world.system.turns.stride(world, actor)
    paused = bool(world.by_key(Decision.entity))
    reach = {} if paused else Walker(world, character).reach(stride)
    return {
        "actor": actor,
        "paused": paused,
        "stride": stride,
        "reach": [[x, y, steps] for (x, y), steps in reach.items()],
        "close_in": _close_in(known, look.seat, character),
        **world.system.turns.actions(known, look.seat, actor),
    }


@section()
def approach(look: Look) -> Json | None:
    """The acting fighter's way toward the one that the subject names."""
    if look["actions"] is None or look.subject not in look["fight"]["order"]:
        return None
    return _approach(as_known_to(look.world, look.seat), look.seat, look["actions"]["actor"], look.subject)
