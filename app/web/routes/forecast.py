"""A forecast, a batch of fights at a time. The page sends back its tally, so any process can add to it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Request, Response

from app.engine.kernel.decisions import Decision
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import Count, Json, Key, Value
from app.engine.kernel.world import World
from app.engine.model.character import travellers
from app.engine.model.encounter_table import Row, Table
from app.engine.rules.travel.drawing import Encounter
from app.engine.rules.travel.forecast import Tally, fights_in
from app.play.forecaster import ENOUGH_FIGHTS, Forecaster
from app.web.bodies import read_json
from app.web.replies import json_reply
from app.web.visits import ApiGmVisit, GmVisit, Rendering, Visit


@asynccontextmanager
async def _keep_a_forecaster(app: FastAPI) -> AsyncIterator[None]:
    app.state.forecaster = Forecaster()
    yield
    app.state.forecaster.close()


api = APIRouter(lifespan=_keep_a_forecaster)
table = APIRouter()


class Asked(Value):
    """The row of a pending encounter, or a table's row by its place from 0."""

    decision: Key | None = None
    table: Key | None = None
    row: Count = 0
    tally: Tally = Tally()

    def row_in(self, world: World) -> Row | None:
        if self.decision:
            question = world.get(Decision, self.decision).question
            return question.row if isinstance(question, Encounter) else None
        found = world.find(Table, self.table or "")
        return found.rows[self.row] if found and self.row < len(found.rows) else None


async def _sharpened(request: Request, visit: Visit, asked: Asked) -> Json:
    await visit.room.require_rate(visit.seat, "forecasts", visit.room.services.settings.forecasts_per_minute)
    world = visit.room.world
    row = asked.row_in(world)
    outcome = next(fights_in(row), None) if row else None
    if outcome is None:
        raise Refusal("no_fight_in_row")
    if not (party := travellers(world)):
        raise Refusal("nobody_travels")
    tally = await request.app.state.forecaster.play(world, outcome, asked.tally)
    return {
        "tally": tally,
        "done": tally.fights >= ENOUGH_FIGHTS,
        "win": min(1, tally.won / tally.fights),
        "death": min(1, tally.with_a_death / tally.fights),
        "margin": max(tally.margin(tally.won), tally.margin(tally.with_a_death)),
        "rounds": tally.rounds / tally.fights,
        "health_lost": tally.health_lost / tally.fights,
        "health": sum(hero.hp for hero in party),
        "after_check": outcome is not row,
    }


@api.post("/campaigns/{campaign}/forecast")
async def forecast_by_api(request: Request, campaign: str, visit: ApiGmVisit, asked: Asked) -> Response:
    """Play a row's fight for about a second. Send the reply's `tally` back to sharpen it, until `done`."""
    return json_reply(await _sharpened(request, visit, asked))


@table.post("/forecast")
async def forecast_for_page(request: Request, visit: GmVisit, renderer: Rendering) -> Response:
    forecast = await _sharpened(request, visit, Asked.model_validate(await read_json(request)))
    html = renderer.render("fragments/forecast.html", visit.language, forecast=forecast)
    return json_reply({"tally": forecast["tally"], "done": forecast["done"], "html": str(html)})


@table.post("/forecast/wake")
async def wake_forecaster(request: Request, visit: GmVisit) -> Response:
    request.app.state.forecaster.wake()
    return json_reply({})
