"""The form of a door or a fixture in the battle map's editor. Nothing is saved here."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import StrictBool, ValidationError

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import Json, Value
from app.engine.model.battle_map import DoorTraits
from app.engine.model.fixtures import FIXTURES, FixtureKind
from app.engine.rules.battle_maps.furnishing import checked
from app.engine.views.library_form import Form
from app.locales import words
from app.web.bodies import read_json
from app.web.errors import explain
from app.web.locked import with_scene
from app.web.replies import json_reply
from app.web.routes.library import draft_errors
from app.web.scenes import Scene
from app.web.visits import GmVisit, Rendering

table = APIRouter()


class FixtureDraft(Value):
    kind: FixtureKind | Literal["door"]
    draft: Json
    typing: StrictBool = False


@table.post("/fixtures/draft")
async def fixture_draft(request: Request, visit: GmVisit, renderer: Rendering) -> Response:
    editing = FixtureDraft.model_validate(await read_json(request))
    return await with_scene(visit, renderer, lambda scene: _form(scene, editing))


def _form(scene: Scene, editing: FixtureDraft) -> Response:
    say = words(scene.visit.language)
    world, model = scene.view.world, FIXTURES.get(editing.kind, DoorTraits)
    stored, errors = None, dict[str, str]()
    try:
        stored = checked(world, model.model_validate(editing.draft)).model_dump(mode="json", exclude={"key"})
    except ValidationError as invalid:
        errors = draft_errors(say, invalid)
    except Refusal as refusal:
        errors = {str(refusal.field): explain(say, refusal)}
    form = Form(world)
    shown = {"fields": form.fields(model, editing.draft), "shared": form.shared, "errors": errors}
    html = scene.render("fragments/library/form.html", **shown, typing=editing.typing)
    return json_reply({"form": html, "errors": errors, "fields": stored})
