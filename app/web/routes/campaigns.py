"""The owner's side: logging in, and creating, opening and deleting campaigns."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.kernel.text import Name
from app.engine.kernel.values import Json, Key
from app.importers.packs import read_pack
from app.play import keeping
from app.play.founding import Setup, Start, ready_packs
from app.play.links import INVITE, Unknown
from app.play.lobby import Lobby
from app.play.room import Room
from app.store.backups import list_backups
from app.store.campaigns import list_campaigns
from app.systems import SYSTEMS
from app.web import addresses
from app.web.errors import Missing
from app.web.language import language_of
from app.web.pacing import HAS_TOKEN
from app.web.submissions import Submission
from app.web.visits import OWNER_COOKIE, AnyLobby, OwnersLobby, Rendering, is_owner, keep_token

site = APIRouter()
api = APIRouter()


class NewCampaign(BaseModel):
    name: Name | None = None
    system: str = next(iter(SYSTEMS))
    # With none, the demo where the system has a library to play it with.
    world: Start | None = None
    pack: Key | None = None
    library: Literal["standard", "empty"] = "standard"
    # The text of a rule pack.
    rules: str | None = None

    async def create(self, lobby: Lobby, submission: str | None = None, file: bytes = b"") -> Room:
        data = file or (self.rules or "").encode()
        own = await asyncio.to_thread(read_pack, data) if data else None
        # The form always sends a system, so the one that an uploaded pack names overrides it.
        follows_pack = file or "system" not in self.model_fields_set
        system = (own and follows_pack and own.heading.system) or self.system
        is_bare = self.library == "empty" or (system in SYSTEMS and ready_packs(system) and not self.pack)
        start = self.world or ("blank" if is_bare else "demo")
        # A pack holds a whole library, so in a blank world it takes the place of the usual one.
        replaces_library = own is not None and start == "blank" and not self.pack
        setup = Setup(self.pack, self.library == "empty" or replaces_library, own)
        return await lobby.create(system, start, self.name, submission, setup)


def tokens_and_links(request: Request, room: Room) -> Json:
    """All that is needed to start playing a campaign."""
    seats = (GM.key, INVITE, SPECTATOR.key)
    return {
        "id": room.id,
        "gm_token": room.links.token(GM.key),
        "invite": room.links.token(INVITE),
        "spectator_token": room.links.token(SPECTATOR.key),
        "links": {seat: addresses.link(request, room.links.token(seat)) for seat in seats},
    }


def to_gm_table(lobby: Lobby, room: Room, fragment: str = "") -> Response:
    return RedirectResponse(
        lobby.settings.prefix + addresses.link_path(room.links.token(GM.key)) + fragment, 303
    )


def to_home(lobby: Lobby) -> Response:
    return RedirectResponse(f"{lobby.settings.prefix}/", 303)


@api.post("/campaigns")
async def create_by_api(request: Request, lobby: OwnersLobby, new: NewCampaign) -> Json:
    """Create a campaign."""
    return tokens_and_links(request, await new.create(lobby))


@site.get("/login/{token}")
async def log_in(request: Request, lobby: AnyLobby, token: str) -> Response:
    if not await lobby.is_owner(token):
        raise Unknown("owner_only")
    response = to_home(lobby)
    request.scope[HAS_TOKEN] = True
    keep_token(response, request, OWNER_COOKIE, await asyncio.to_thread(lobby.owner.lasting, token), "/")
    return response


@site.get("/", response_class=HTMLResponse)
async def home(request: Request, lobby: AnyLobby, renderer: Rendering) -> str:
    if not await is_owner(request):
        return renderer.page("welcome", language_of(request))
    return await asyncio.to_thread(
        renderer.page,
        "home",
        language_of(request),
        campaigns=await lobby.campaigns(),
        deleted=await asyncio.to_thread(list_campaigns, lobby.database, deleted=True),
        backups=await asyncio.to_thread(list_backups, lobby.settings.data),
        timer=request.app.state.backup_timer,
        systems=[key for key in SYSTEMS if not ready_packs(key)],
        own_games={key: ready_packs(key) for key in SYSTEMS if ready_packs(key)},
    )


@site.post("/campaigns")
async def create_by_form(
    lobby: OwnersLobby,
    submission: Submission,
    system: Annotated[str, Form()],
    world: Annotated[Start, Form()],
    name: Annotated[str, Form()] = "",
    pack: Annotated[str, Form()] = "",
    library: Annotated[Literal["standard", "empty"], Form()] = "standard",
    rules: UploadFile | None = None,
) -> Response:
    new = NewCampaign(
        name=name.strip() or None, system=system, world=world, pack=pack or None, library=library
    )
    room = await new.create(lobby, submission, await rules.read() if rules else b"")
    # A game of one's own begins with its rules.
    return to_gm_table(
        lobby, room, "#rules" if ready_packs(room.world.system.key) and world == "blank" else ""
    )


@site.get("/campaigns/{campaign}")
async def open_as_gm(lobby: OwnersLobby, campaign: str) -> Response:
    return to_gm_table(lobby, await lobby.room(campaign))


@site.post("/campaigns/{campaign}/delete")
async def delete(lobby: OwnersLobby, campaign: str) -> Response:
    return _if_found(lobby, campaign.isalnum() and await keeping.set_deleted(lobby, campaign, True))


@site.post("/campaigns/{campaign}/bring-back")
async def bring_back(lobby: OwnersLobby, campaign: str) -> Response:
    return _if_found(lobby, campaign.isalnum() and await keeping.set_deleted(lobby, campaign, False))


@site.post("/campaigns/{campaign}/erase")
async def erase(lobby: OwnersLobby, campaign: str) -> Response:
    """The second of two clicks finds nothing to erase, and goes where the first did."""
    is_erased = campaign.isalnum() and await keeping.erase(lobby, campaign)
    return _if_found(lobby, is_erased or all(it.id != campaign for it in await lobby.campaigns()))


def _if_found(lobby: Lobby, found: bool) -> Response:
    if not found:
        raise Missing("not_found")
    return to_home(lobby)
