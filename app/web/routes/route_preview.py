"""What a route would cost, for the GM's map: the cells to draw, the notes beside them and the dock."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.decisions import Decision
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import Json, Value
from app.engine.kernel.world import World
from app.engine.model.party import Party, party_map
from app.engine.model.world_map import is_passable
from app.engine.rules.travel.commands import ResumeTravel, Travel, still_here
from app.engine.rules.travel.food import mouths
from app.engine.rules.travel.odds import SIDES
from app.engine.rules.travel.previews import RouteForecast, foretell
from app.engine.rules.travel.routes import LONGEST_ROUTE, cheaper_route, rations_by_cell, route_through
from app.engine.views.characters import characters
from app.engine.views.labels import Label
from app.locales import Words, words
from app.web.bodies import read_json
from app.web.errors import explain
from app.web.locked import with_scene
from app.web.replies import json_reply
from app.web.scenes import Scene
from app.web.visits import GmVisit, Rendering

table = APIRouter()

DIE = f"d{SIDES}"


class Plan(Value):
    """With no waypoints, it is what is left of an interrupted march."""

    waypoints: Annotated[tuple[Cell, ...], Field(min_length=1, max_length=LONGEST_ROUTE)] | None = None
    # What a cheaper way must go through: of a drawn route, only its end. With no stops, none is sought.
    stops: Annotated[tuple[Cell, ...], Field(max_length=LONGEST_ROUTE)] = ()
    cheapest: StrictBool = False


class Way(TypedDict):
    kind: str
    cells: int
    # What it needs for all who mean to eat, whatever the stock.
    food: int
    chosen: bool


def _choose_way(world: World, plan: Plan, waypoints: Sequence[Cell]) -> tuple[list[Cell], list[Way]]:
    """The path to foretell, and the two ways if there is a choice."""
    path = route_through(world, waypoints)
    cheaper = cheaper_route(world, plan.stops, path) if plan.stops else None
    if cheaper is None:
        return path, []
    ration, eaters = rations_by_cell(world), len(mouths(world, world.get(Party).unfed))
    kind = "drawn" if plan.stops != waypoints else "shortest" if len(path) < len(cheaper) else "straightest"
    return cheaper if plan.cheapest else path, [
        Way(kind=kind, cells=len(path), food=eaters * sum(map(ration, path)), chosen=not plan.cheapest),
        Way(
            kind="cheapest", cells=len(cheaper), food=eaters * sum(map(ration, cheaper)), chosen=plan.cheapest
        ),
    ]


def _foretold(world: World, path: list[Cell] | None) -> RouteForecast:
    unfed = tuple(still_here(world, world.get(Party).unfed))
    return foretell(world, ResumeTravel() if path is None else Travel(path=tuple(path), unfed=unfed))


def _fates(say: Words, route: RouteForecast, characters: Mapping[str, Label]) -> list[str]:
    """What hunger and triggers do to each hero, the deaths first."""
    hungry = {key for cell in route["cells"] for key in cell["hungry"]}
    hurt = sorted(route["hurt"].items(), key=lambda pair: pair[1]["hp"])
    return [
        say(
            f"route.{'dies' if fate['dies_on'] else 'hurt'}{'' if key in hungry else '_fed'}",
            name=characters[key]["name"],
            **fate,
        )
        for key, fate in hurt
    ]


def _notes(say: Words, route: RouteForecast, fates: list[str]) -> list[Json]:
    cells = route["cells"]
    summary = say("route.summary", n=len(cells), food=route["food_cost"])
    notes: list[Json] = [{"cell": cells[-1]["cell"], "kind": "summary", "lines": [summary, *fates]}]
    if number := route["runs_out_on"]:
        warning: Json = {"kind": "warning", "icon": "meat", "lines": [say("route.runs_out")]}
        notes.append({"cell": cells[number - 1]["cell"], **warning})
    for step in cells[:-1]:
        if step["found"] or (step["stop"] and step["stop"]["for"] == "place"):
            notes.append({"cell": step["cell"], "kind": "stop", "lines": [say("route.stops_here")]})
    return notes


def _dock(scene: Scene, plan: Plan, **values: object) -> str:
    world, goal = scene.view.world, plan.waypoints and plan.waypoints[-1]
    may_place = goal and is_passable(world, party_map(world), goal)
    return scene.render("fragments/route_preview.html", die=DIE, goal=goal, may_place=may_place, **values)


def _refused(scene: Scene, plan: Plan, refusal: Refusal) -> Response:
    html = _dock(scene, plan, route=None, reason=explain(words(scene.visit.language), refusal))
    return json_reply({"html": html, "cells": [], "notes": []})


def _preview(scene: Scene, plan: Plan, path: list[Cell] | None, ways: list[Way]) -> Response:
    say, route = words(scene.visit.language), _foretold(scene.view.world, path)
    fates = _fates(say, route, characters(scene.view))
    cells = [
        {
            "cell": step["cell"],
            "hungry": bool(step["hungry"]),
            "die": DIE if step["roll"] else None,
            "stop": bool(step["stop"] or step["found"]),
        }
        for step in route["cells"]
    ]
    html = _dock(scene, plan, route=route, ways=ways, fates=fates)
    return json_reply({"html": html, "cells": cells, "notes": _notes(say, route, fates)})


@table.post("/route-preview")
async def route_preview(request: Request, visit: GmVisit, renderer: Rendering) -> Response:
    """A route that cannot be walked is an ordinary answer here: a drag passes over many."""
    plan, world = Plan.model_validate(await read_json(request)), visit.room.world
    path, ways = None, list[Way]()
    try:
        if world.by_key(Decision.entity):
            raise Refusal("paused")
        if plan.waypoints:
            # The search may cross all of a large map. Play goes on meanwhile, and the march checks the path.
            path, ways = await asyncio.to_thread(_choose_way, world, plan, plan.waypoints)
        return await with_scene(visit, renderer, lambda scene: _preview(scene, plan, path, ways))
    except Refusal as refusal:
        return await with_scene(visit, renderer, partial(_refused, plan=plan, refusal=refusal))
