"""The library's editor: a draft goes in, and its form, faults and preview come out. Nothing is saved here."""

from random import Random

from fastapi import APIRouter, Request, Response
from pydantic import StrictBool, ValidationError

from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.validating import few_errors
from app.engine.kernel.values import Count, Json, Key, Value
from app.engine.kernel.world import Entity, World
from app.engine.model.effect import Effect
from app.engine.model.encounter_table import Table
from app.engine.model.monster import Monster
from app.engine.model.stat import Stat
from app.engine.rules.library.commands import SaveToLibrary, Written
from app.engine.rules.library.faults import faults
from app.engine.rules.library.proofing import region_tables, row_chances, trial, warnings
from app.engine.rules.library.relevance import first_weapon, reshaped
from app.engine.rules.library.things import Kind, model_of, without_copied_name
from app.engine.rules.library.uses import uses
from app.engine.rules.travel.row_details import row_view
from app.engine.views.formulas import sample_choices, sample_of
from app.engine.views.library import NEW, on_sheets, shelf_of, stat_block
from app.engine.views.library_form import Form
from app.engine.views.rules import names_in_effects, own_names
from app.locales import Words, words
from app.web.bodies import read_json
from app.web.errors import explain, field_messages
from app.web.locked import with_scene
from app.web.replies import json_reply
from app.web.scenes import Scene
from app.web.visits import GmVisit, Rendering

table = APIRouter()


class Editing(Value):
    kind: Kind
    key: Key | None = None
    draft: Json
    open_row: Count | None = None
    roll: StrictBool = False
    # The page keeps its controls, so the long lists of options need not be made.
    typing: StrictBool = False
    # Whom formulas are tried with.
    sample: Key | None = None


class Retyped(Value):
    """A card whose type has just been changed, or an effect whose kind has."""

    values: Json


def draft_errors(say: Words, invalid: ValidationError) -> dict[str, str]:
    # A text may be a string or a dict of languages. For a faulty dict, "not a string" would mislead.
    errors = [
        it for it in few_errors(invalid) if it["type"] != "string_type" or type(it["input"]) is not dict
    ]
    return field_messages(say, errors or few_errors(invalid))


def _read(game: Transaction, say: Words, editing: Editing) -> tuple[Entity | None, dict[str, str]]:
    """The thing that the draft spells, if it spells one, and a message for each field that is wrong."""
    try:
        thing = model_of(game, editing.kind).model_validate({**editing.draft, "key": editing.key or NEW})
    except ValidationError as invalid:
        return None, draft_errors(say, invalid)
    fields = thing.model_dump(exclude={"key", "retired"})
    save = SaveToLibrary(things=(Written(kind=editing.kind, key=editing.key, fields=fields),))
    found: list[Refusal] = []
    try:
        (thing,) = save.write(game)
        # Saving would name only the first.
        if not (found := list(faults(game, thing))):
            (thing,) = save.check(game, [thing])
    except Refusal as refusal:
        found = [refusal]
    return thing, {str(it.field).removeprefix("things.0.fields."): explain(say, it) for it in found}


def _proof(world: World, draft: Table, roll: bool) -> Json:
    saved = (world.find(Table, draft.key) or Table(name=draft.name)).rows
    rows = [
        {**row_view(world, row), "odds": odds, "saved": saved[place : place + 1] == (row,)}
        for place, (row, odds) in enumerate(zip(draft.rows, row_chances(world, draft), strict=True))
    ]
    return {
        "rows": rows,
        "warnings": warnings(world, draft),
        "uses": uses(world, Table.entity, draft.key),
        "regions": region_tables(world) if world.find(Table, draft.key) else [],
        "trial": trial(world, draft, Dice(Random())) if roll else [],
    }


@table.post("/library/draft")
async def library_draft(request: Request, visit: GmVisit, renderer: Rendering) -> Response:
    """A draft with faults is an ordinary answer here: most are, halfway through typing."""
    editing = Editing.model_validate(await read_json(request))
    return await with_scene(visit, renderer, lambda scene: _form(scene, editing))


def _form(scene: Scene, editing: Editing) -> Response:
    world = scene.view.world
    stored = world.lookup(editing.kind, editing.key or "")
    editing = editing.but(draft=without_copied_name(getattr(stored, "name", None), editing.draft))
    game = Transaction(world, Dice(Random()))
    thing, errors = _read(game, words(scene.visit.language), editing)
    sample = sample_of(world, editing.sample)
    form = Form(world if errors else game, editing.open_row, sample)
    fields = form.fields(model_of(world, editing.kind), editing.draft)
    shown = {
        "kind": editing.kind,
        "key": editing.key,
        "thing": thing.model_dump() if thing and not isinstance(thing, Table) else {},
        "own_names": {**own_names(scene.view), **names_in_effects(world, [thing] if thing else [])},
        "fields": fields,
        "shared": form.shared,
        "by_name": {field["name"]: field for field in fields},
        "errors": errors,
        "typing": editing.typing,
        "tried_with": sample_choices(world, sample) if "@" in str(editing.draft) else [],
        "on_sheets": on_sheets(game, thing) if isinstance(thing, Stat) and not errors else [],
        "stat_block": stat_block(world, thing) if isinstance(thing, Monster) and not errors else [],
        "first_weapon": first_weapon(world, editing.draft) if editing.kind == Monster.entity else None,
        "proof": _proof(world, thing, editing.roll) if isinstance(thing, Table) else None,
    }
    return json_reply(
        {
            "form": scene.render("fragments/library/form.html", **shown),
            "preview": scene.render("fragments/library/preview.html", **shown) if thing else None,
            "errors": errors,
            "fields": thing.model_dump(mode="json", exclude={"key", "retired"}) if thing else None,
            "shelf": shelf_of(world, thing) if thing else None,
            "stored": stored is not None,
        }
    )


@table.post("/library/retype")
async def library_retype(request: Request, visit: GmVisit) -> Response:
    values, world = Retyped.model_validate(await read_json(request)).values, visit.view().world
    model = Effect if "kind" in values else model_of(world, "card")
    changed = reshaped(world, model, values).items()
    return json_reply({"values": {name: it for name, it in changed if name not in ("key", "retired")}})
