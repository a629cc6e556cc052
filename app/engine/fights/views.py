"""The fight as a seat sees it. A hidden fighter has no place in the order, and in its turn nobody acts."""

from app.engine.characters.character import Character, plays
from app.engine.fights.field import field_of
from app.engine.fights.fight import Exploration, Fight, Fighter, Figure
from app.engine.fights.walker import Walker
from app.engine.steps import Decision
from app.engine.values import Json
from app.engine.views import Look, section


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


@section(in_view=True)
def actions(look: Look) -> Json | None:
    """What the acting fighter can do, for a seat that plays it."""
    world, actor = look.world, look["fight"] and look["fight"]["turn"]
    if actor is None or not plays(world, look.seat, actor):
        return None
    stride = world.system.turns.stride(world, actor)
    paused = bool(world.by_key(Decision.entity))
    reach = {} if paused else Walker(world, world.get(Character, actor)).reach(stride)
    return {
        "actor": actor,
        "paused": paused,
        "stride": stride,
        "reach": [[x, y, steps] for (x, y), steps in reach.items()],
        **world.system.turns.actions(world, look.seat, actor),
    }
