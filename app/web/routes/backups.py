"""The owner's backups: the timer that makes them, their list, and restoring one campaign."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.play.keeping import BackupTimer, restore_campaign
from app.store.backups import Backups, list_backups
from app.web.errors import Missing
from app.web.language import language_of
from app.web.routes.campaigns import to_gm_table
from app.web.submissions import Submission
from app.web.visits import OwnersLobby, Rendering


@asynccontextmanager
async def backing_up(app: FastAPI) -> AsyncIterator[None]:
    lobby = app.state.lobby
    backups = Backups(lobby.settings.data, lobby.database)
    app.state.backup_timer = timer = BackupTimer(backups, lobby.settings.backup_minutes)
    running = asyncio.create_task(timer.run())
    try:
        yield
    finally:
        running.cancel()


site = APIRouter(lifespan=backing_up)


@site.get("/backups", response_class=HTMLResponse)
async def backups_page(request: Request, lobby: OwnersLobby, renderer: Rendering) -> str:
    backups = await asyncio.to_thread(list_backups, lobby.settings.data)
    return renderer.page("backups", language_of(request), backups=backups)


@site.post("/backups")
async def back_up_now(lobby: OwnersLobby) -> Response:
    await asyncio.to_thread(Backups(lobby.settings.data, lobby.database).make_unless_just_made)
    return RedirectResponse(f"{lobby.settings.prefix}/backups", 303)


@site.post("/backups/{name}/{campaign}")
async def restore_one(lobby: OwnersLobby, name: str, campaign: str, submission: Submission) -> Response:
    data = lobby.settings.data
    backup = next((one for one in await asyncio.to_thread(list_backups, data) if one.name == name), None)
    if backup is None:
        raise Missing("not_found")
    copy = await asyncio.to_thread(restore_campaign, backup, campaign, lobby.database, data, submission)
    return to_gm_table(lobby, await lobby.room(copy), "#restored")
