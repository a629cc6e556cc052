"""A forecast, a batch of fights at a time. The page sends back its tally, so any process can add to it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Request, Response
from pydantic import StrictBool

from app.engine.kernel.decisions import Decision
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import Count, Json, Key, Value
from app.engine.kernel.world import World
from app.engine.model.character import travellers
from app.engine.model.encounter_table import Row, Table
from app.engine.model.fight import Fight
from app.engine.rules.combat.lineup import StartFight
from app.engine.rules.travel.table_rolls import Encounter
from app.engine.rules.trials.forecast import Garrison, Ongoing, Opening, Tally, fights_in
from app.play.forecaster import Forecaster, enough_fights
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
    """The row of a pending encounter, or a table's row by its place from 0.

    Or else a `fight` as `start_fight` would be sent it, the monsters posted on a `battle_map`, or with
    `live` the fight that is on.
    """

    decision: Key | None = None
    table: Key | None = None
    row: Count = 0
    fight: StartFight | None = None
    battle_map: Key | None = None
    live: StrictBool = False
    tally: Tally = Tally()

    def row_in(self, world: World) -> Row | None:
        if self.decision:
            question = world.get(Decision, self.decision).question
            return question.row if isinstance(question, Encounter) else None
        found = world.find(Table, self.table or "")
        return found.rows[self.row] if found and self.row < len(found.rows) else None


async def forecaster_for(request: Request, visit: Visit, doing: str = "forecasts") -> Forecaster:
    """For one batch, which counts against the seat's rate."""
    await visit.room.require_rate(visit.seat, doing, visit.room.services.settings.forecasts_per_minute)
    forecaster: Forecaster = request.app.state.forecaster
    return forecaster


async def _next_batch(request: Request, visit: Visit, asked: Asked) -> Json:
    # Live odds ask by themselves, and must not use up what the GM may ask for.
    forecaster = await forecaster_for(request, visit, "live odds" if asked.live else "forecasts")
    world = visit.room.world
    row = asked.row_in(world)
    outcome = next(fights_in(row), None) if row else None
    opening: Opening | None = (
        outcome or asked.fight or (Garrison(battle_map=asked.battle_map) if asked.battle_map else None)
    )
    if asked.live and world.get(Fight):
        opening = Ongoing()
    if opening is None:
        raise Refusal("no_fight_in_row")
    if not (party := travellers(world)):
        raise Refusal("nobody_travels")
    tally = await forecaster.play(world, opening, asked.tally)
    return {
        "tally": tally,
        "done": tally.fights >= enough_fights(opening),
        "win": min(1, tally.won / tally.fights),
        "death": min(1, tally.with_a_death / tally.fights),
        "margin": max(tally.margin(tally.won), tally.margin(tally.with_a_death)),
        "rounds": tally.rounds / tally.fights,
        "health_lost": tally.health_lost / tally.fights,
        "health": sum(hero.hp for hero in party),
        "after_check": outcome is not row,
        "all_at_once": isinstance(opening, Garrison),
    }


@api.post("/campaigns/{campaign}/forecast")
async def forecast_by_api(request: Request, campaign: str, visit: ApiGmVisit, asked: Asked) -> Response:
    """Play a fight for about a second. Send the reply's `tally` back to sharpen it, until `done`."""
    return json_reply(await _next_batch(request, visit, asked))


@table.post("/forecast")
async def forecast_for_page(request: Request, visit: GmVisit, renderer: Rendering) -> Response:
    asked = Asked.model_validate(await read_json(request))
    forecast, name = await _next_batch(request, visit, asked), "live_odds" if asked.live else "forecast"
    html = renderer.render(f"fragments/{name}.html", visit.language, forecast=forecast, asked=asked)
    return json_reply({"tally": forecast["tally"], "done": forecast["done"], "html": str(html)})


@table.post("/forecast/wake")
async def wake_forecaster(request: Request, visit: GmVisit) -> Response:
    request.app.state.forecaster.wake()
    return json_reply({})
