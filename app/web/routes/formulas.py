"""Help with a formula that is being typed: the names that it may use, and what it comes to."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictBool, StringConstraints

from app.engine.dice.parser import LONGEST
from app.engine.kernel.values import Key, Value
from app.engine.views.formulas import formula_reading, sample_of
from app.engine.views.rules import formula_words, own_names
from app.locales import with_names, words
from app.web.bodies import read_json
from app.web.locked import in_locked_thread, with_scene
from app.web.replies import json_reply
from app.web.scenes import Scene
from app.web.visits import ActingVisit, GmVisit, Rendering

table = APIRouter()


class Typing(Value):
    formula: Annotated[str, StringConstraints(max_length=2 * LONGEST)]
    allowed: Annotated[tuple[Key, ...], Field(max_length=20)] = ()
    # Only whether it is above 0 counts.
    is_test: StrictBool = False
    sample: Key | None = None


@table.get("/formulas/words")
@in_locked_thread
def offered_words(visit: ActingVisit) -> Response:
    view, say = visit.view(), words(visit.language)

    def hint(key: str) -> str:
        """A rule is typed by its English key, so its title is shown beside it."""
        return say.name("rule_value.", key.removeprefix("rule.")) if key.startswith("rule.") else ""

    with with_names(own_names(view)):
        offered = [
            {"key": key, "typed": say.typed(f"@{key}")[1:], "hint": hint(key), "needs": needs}
            for key, needs in formula_words(view)
        ]
    return json_reply({"words": offered})


@table.post("/formulas/reading")
async def reading(request: Request, visit: GmVisit, renderer: Rendering) -> Response:
    """A mistake is an ordinary answer here: most formulas have one, halfway through typing."""
    typing = Typing.model_validate(await read_json(request))

    def note(scene: Scene) -> str:
        world = scene.view.world
        sample = sample_of(world, typing.sample)
        found = formula_reading(world, typing.formula, typing.allowed, sample, is_test=typing.is_test)
        return scene.render("fragments/formula_note.html", reading=found)

    return json_reply({"html": await with_scene(visit, renderer, note)})
