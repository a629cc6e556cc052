"""Trying a change, and tuning a monster. As with a forecast, each batch is sent the tally of the last."""

from fastapi import APIRouter, Request, Response

from app.engine.rules.trials.comparing import Trial, TrialReport, TrialTally
from app.engine.rules.trials.tuning import Tuning, TuningReport, TuningTally
from app.web.bodies import read_json
from app.web.locked import rendered
from app.web.rendering import Renderer
from app.web.replies import json_reply, view_reply
from app.web.routes.forecast import forecaster_for
from app.web.visits import ApiGmVisit, GmVisit, Rendering, Visit

api = APIRouter()
table = APIRouter()


class AskedTrial(Trial):
    tally: TrialTally = TrialTally()


class AskedTuning(Tuning):
    tally: TuningTally = TuningTally()


async def _compared(request: Request, visit: Visit, asked: AskedTrial) -> TrialReport:
    forecaster = await forecaster_for(request, visit)
    return await forecaster.compare(visit.room.world, asked.but(tally=TrialTally()), asked.tally)


async def _tuned(request: Request, visit: Visit, asked: AskedTuning) -> TuningReport:
    forecaster = await forecaster_for(request, visit)
    return await forecaster.tune(visit.room.world, asked.but(tally=TuningTally()), asked.tally)


async def _for_page(
    visit: Visit, renderer: Renderer, name: str, report: TrialReport | TuningReport, asked: object
) -> Response:
    progress = {
        name: value for name, value in report.items() if name in ("tally", "played", "planned", "done")
    }
    html = await rendered(visit, renderer, f"trials/{name}.html", report=report, asked=asked)
    return json_reply({**progress, "html": html})


@api.post("/campaigns/{campaign}/forecast/trial")
async def trial_by_api(request: Request, campaign: str, visit: ApiGmVisit, asked: AskedTrial) -> Response:
    """Play scenes before and after unsaved changes. Send the reply's `tally` back, until `done`."""
    return view_reply(visit, await _compared(request, visit, asked))


@api.post("/campaigns/{campaign}/forecast/tuning")
async def tuning_by_api(request: Request, campaign: str, visit: ApiGmVisit, asked: AskedTuning) -> Response:
    """Look for a monster's health or number that gives so many wins. Send `tally` back, until `done`."""
    return json_reply(await _tuned(request, visit, asked))


@table.post("/forecast/trial")
async def trial_for_page(request: Request, visit: GmVisit, renderer: Rendering) -> Response:
    asked = AskedTrial.model_validate(await read_json(request))
    report = await _compared(request, visit, asked)
    return await _for_page(visit, renderer, "comparison", report, asked)


@table.post("/forecast/tuning")
async def tuning_for_page(request: Request, visit: GmVisit, renderer: Rendering) -> Response:
    asked = AskedTuning.model_validate(await read_json(request))
    report = await _tuned(request, visit, asked)
    return await _for_page(visit, renderer, "tuning", report, asked)
