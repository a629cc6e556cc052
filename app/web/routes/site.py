"""What anyone may fetch: static files, the credits and the health check."""

import asyncio
from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, select

from app.store.tables import CampaignRow
from app.web.errors import Missing
from app.web.language import language_of
from app.web.statics import MEDIA_TYPES, Statics, packed
from app.web.visits import AnyLobby, Rendering

site = APIRouter()

HEALTH_SECONDS = 5


def _ask(database: Engine) -> None:
    with Session(database) as session:
        session.exec(select(CampaignRow.id).limit(1)).first()


@site.api_route("/healthz", methods=["GET", "HEAD"])
async def health(lobby: AnyLobby) -> Response:
    """Redis is not asked, since play goes on without it."""
    try:
        async with asyncio.timeout(HEALTH_SECONDS):
            await asyncio.to_thread(_ask, lobby.database)
    except (SQLAlchemyError, TimeoutError):
        return JSONResponse({"status": "no_database"}, 503)
    return JSONResponse({"status": "ok"})


@site.get("/credits", response_class=HTMLResponse)
async def credits_page(request: Request, renderer: Rendering) -> str:
    return renderer.page("credits", language_of(request))


@site.get("/static/{version}/{name:path}")
async def static_file(request: Request, version: str, name: str) -> Response:
    statics: Statics = request.app.state.statics
    content = statics.read(name)
    if content is None:
        raise Missing("not_found")
    # A page from before an upgrade still gets its files, but must not keep them under the old address.
    keep = "public, max-age=31536000, immutable" if version == statics.version else "no-store"
    headers = {"Cache-Control": keep}
    if "gzip" in request.headers.get("accept-encoding", "") and (smaller := packed(content)):
        content, headers = smaller, {**headers, "Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(content, media_type=MEDIA_TYPES.get(PurePosixPath(name).suffix), headers=headers)
