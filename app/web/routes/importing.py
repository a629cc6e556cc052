"""Previewing and saving an import, and taking cards and monsters out as CSV."""

import asyncio
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from app.engine.kernel.values import Json
from app.engine.model.world_map import maps_in_use
from app.engine.rules.library.commands import ImportToLibrary
from app.engine.rules.library.things import model_of
from app.engine.views.rules import own_names
from app.engine.views.seat_view import SeatView
from app.importers.cards.export import export_csv
from app.importers.grid import Corrections
from app.importers.limits import LARGEST_FILE, MEGABYTE, MOST_JSON_VALUES, require_at_most
from app.importers.reading import Imported, ImportedLibrary, read_file, require_found
from app.importers.report import choices, report
from app.importers.shelf import Shelf
from app.locales import with_names, words
from app.locales.synonyms import synonyms
from app.play.keeping import scrubbed
from app.web.bodies import parse_json, uploaded
from app.web.replies import json_reply
from app.web.routes.commands import submit
from app.web.visits import AnyLobby, ApiGmVisit, GmVisit, Rendering, Visit

table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")

# Commas and brackets. The largest file that is read gives a few for each cell and each row.
MOST_SAVED_VALUES = 2 * MOST_JSON_VALUES

FileName = Annotated[str, Query(max_length=500)]
AsJson = Annotated[str, Query(max_length=4000)]
Listed = Literal["cards", "monsters"]


@api.post("/imports/preview")
async def read_import(
    campaign: str, request: Request, visit: ApiGmVisit, name: FileName = "", corrections: AsJson = "{}"
) -> Response:
    """How the file in the raw body would be read. Each `thing` in the reply suits `save_to_library`."""
    _, imported = await _read(request, visit, name, corrections)
    return json_reply(await asyncio.to_thread(report, require_found(imported), words(visit.language)))


@table.post("/imports/preview")
async def preview(
    request: Request, visit: GmVisit, renderer: Rendering, name: FileName = "", corrections: AsJson = "{}"
) -> Response:
    """A file that gives nothing is still shown, if it has a grid to correct."""
    shelf, imported = await _read(request, visit, name, corrections)
    if corrections == "{}" and not (isinstance(imported, ImportedLibrary) and imported.has_rows):
        require_found(imported)

    def shown() -> str:
        read = report(imported, words(visit.language))
        new = {it["thing"]["key"]: it["name"] for it in read.get("tables", ())}
        values = {
            "read": read,
            "cards": {it.key: it.name for it in shelf.cards}
            | {it["thing"]["key"]: it["name"] for it in read.get("cards", ())},
            "monsters": {it.key: it.name for it in shelf.monsters},
            "names": {it.key: it.name for it in shelf.tables} | new,
            "maps": maps_in_use(shelf.world),
            "offered": choices(shelf),
        }
        with with_names(own_names(SeatView(shelf.world, visit.seat))):
            return str(renderer.render("fragments/import.html", visit.language, **values))

    return await asyncio.to_thread(lambda: json_reply({"html": shown()}))


@api.post("/imports/save")
async def save_import(campaign: str, request: Request, visit: ApiGmVisit) -> Response:
    """The command `import_to_library`, which here may be as large as a file."""
    return await save(request, visit)


@table.post("/imports/save")
async def save(request: Request, visit: GmVisit) -> Response:
    async with uploaded(request, "imports", LARGEST_FILE // MEGABYTE) as file:
        command = await asyncio.to_thread(_parsed, file)
        return await submit(visit, {**command, "type": ImportToLibrary.type})


def _parsed(file: Path) -> Json:
    body = file.read_bytes()
    require_at_most(body.count(b",") + body.count(b"["), MOST_SAVED_VALUES, "values")
    return parse_json(body)


async def _read(request: Request, visit: Visit, name: str, corrections: str) -> tuple[Shelf, Imported]:
    given = Corrections.model_validate_json(corrections)
    async with uploaded(request, "imports", LARGEST_FILE // MEGABYTE) as file:
        shelf, name = Shelf(visit.room.world, synonyms()), name or words(visit.language)("import.pasted")
        return shelf, await asyncio.to_thread(lambda: read_file(file.read_bytes(), name, shelf, given))


@api.get("/exports/{listed}.csv")
async def export_library(campaign: str, listed: Listed, visit: ApiGmVisit, lobby: AnyLobby) -> Response:
    """Every card or every monster, as a CSV file that can be edited and imported again."""
    return await download(listed, visit, lobby)


@table.get("/exports/{listed}.csv")
async def download(listed: Listed, visit: GmVisit, lobby: AnyLobby) -> Response:
    model = model_of(visit.room.world, listed.removesuffix("s"))
    things = visit.room.world.all(model)
    exported = await asyncio.to_thread(lambda: scrubbed(lobby, export_csv(model, things)))
    headers = {"Content-Disposition": f'attachment; filename="{listed}.csv"'}
    return Response(exported, media_type="text/csv", headers=headers)
