"""Replays: the list, the player under a seat's address or a shared link, and sharing."""

from datetime import datetime
from functools import partial
from typing import Annotated, Literal, NamedTuple

from babel.dates import format_date
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

from app.engine.kernel.seats import SPECTATOR
from app.engine.kernel.text import localise
from app.engine.kernel.values import Json
from app.engine.views.seat_view import SeatView
from app.play.episodes import Episode, Span, describe, find_episodes, span_of
from app.play.links import Unknown
from app.play.sharing import set_shared, shared, span_of_link
from app.store.pyramids import Tile
from app.web import addresses
from app.web.errors import Missing
from app.web.language import language_of
from app.web.locked import rendered
from app.web.map_tiles import tile_of_world
from app.web.pacing import pace
from app.web.paging import Before, page_end
from app.web.recordings import Recording, episode_at, in_replay_thread, recording_of
from app.web.replies import view_reply
from app.web.routes.battle_maps import tile_of_field
from app.web.visits import AnyLobby, ApiGmVisit, ApiVisit, GmVisit, Rendering, TableVisit, Visit, table_visit

site = APIRouter()
table = APIRouter()
api = APIRouter(prefix="/campaigns/{campaign}")
player = APIRouter()

Sharing = Literal["share", "revoke"]


class Showing(NamedTuple):
    visit: Visit
    recording: Recording

    def view_at(self, picture: str) -> SeatView:
        if picture not in self.recording.worlds:
            raise Missing("not_found")
        return SeatView(self.recording.worlds[picture], self.visit.seat)


async def _showing(request: Request, lobby: AnyLobby, renderer: Rendering) -> Showing:
    if token := request.path_params.get("share"):
        room, name = await lobby.admit(token)
        span = span_of_link(name)
        if room.id != request.path_params["campaign"] or span not in shared(room):
            raise Unknown("bad_link")
        await pace(request, room, SPECTATOR.key)
        visit = Visit(room, SPECTATOR, token, language_of(request))
    else:
        visit, span = await table_visit(request), span_of(request.path_params["replay"])
    return Showing(visit, await recording_of(renderer, visit, span))


Shown = Annotated[Showing, Depends(_showing)]


def _told(visit: Visit, episode: Episode) -> Json:
    played = datetime.fromtimestamp(episode.at).astimezone()
    return {
        "key": episode.span.key,
        "kind": "fight" if episode.is_fight else "journey",
        "at": played.isoformat(timespec="seconds"),
        "date": format_date(played, "long", visit.language),
        **localise(episode.facts, visit.language),
    }


def _described(visit: Visit, spans: list[Span]) -> dict[Span, Json]:
    episodes = (describe(visit.room.journal, span) for span in spans)
    return {episode.span: _told(visit, episode) for episode in episodes if episode}


def _links(request: Request, visit: Visit) -> dict[Span, str]:
    start = f"{addresses.site(request)}/c/{visit.room.id}/replay/"
    return {span: f"{start}{token}/" for span, token in shared(visit.room).items() if visit.seat.is_gm}


async def _listing(request: Request, lobby: AnyLobby, visit: Visit, before: int | None) -> Json:
    await visit.room.require_rate(visit.seat, "replay_lists", lobby.settings.searches_per_minute)
    found = await in_replay_thread(partial(find_episodes, visit.room.journal, page_end(visit, before)))
    links = _links(request, visit)
    # A journey that went on after it was shared is listed under another key, and its link must stay in reach.
    others = [span for span in links if span not in found.spans and before is None]
    told = await in_replay_thread(partial(_described, visit, [*found.spans, *others]))

    def rows(spans: list[Span]) -> list[Json]:
        return [
            {**told.get(span, {"key": span.key, "kind": "gone"}), "link": links.get(span)} for span in spans
        ]

    return {"replays": rows(found.spans), "also_shared": rows(others), "before": found.before}


async def _share(request: Request, lobby: AnyLobby, visit: Visit, replay: str, sharing: Sharing) -> Json:
    span = span_of(replay)
    if span is None or span not in shared(visit.room):
        span = (await episode_at(visit.room, span))[0].span
    await set_shared(visit.room, span, sharing == "share")
    return {"link": _links(request, visit).get(span)}


@player.get("/", response_class=HTMLResponse)
def replay_page(request: Request, shown: Shown, renderer: Rendering) -> str:
    visit, recording = shown
    state = {"seq": 0, "board": recording.board}
    values = {"campaign": recording.campaign, "replay": _told(visit, recording.episode), "state": state}
    page = renderer.page("replay", visit.language, **values, is_shared="share" in request.path_params)
    return visit.redact_links(str(page))


@player.get("/recording")
async def recording(shown: Shown) -> Response:
    return Response(shown.recording.text, media_type="application/json")


@player.get("/pictures/{key}")
async def picture(shown: Shown, key: str) -> Response:
    path = shown.visit.room.assets.picture(key)
    if path is None or key not in shown.recording.pictures:
        raise Missing("not_found")
    return FileResponse(path, media_type="image/webp")


@player.get("/world-tiles/{picture}/{level}/{x}/{y}")
async def world_tile(request: Request, shown: Shown, picture: str, level: int, x: int, y: int) -> Response:
    return await tile_of_world(request, shown.visit, shown.view_at(picture), picture, Tile(level, x, y))


@player.get("/field-tiles/{picture}/{level}/{x}/{y}")
async def field_tile(request: Request, shown: Shown, picture: str, level: int, x: int, y: int) -> Response:
    return await tile_of_field(request, shown.visit, shown.view_at(picture), picture, Tile(level, x, y))


@table.get("/replays/all", response_class=HTMLResponse)
async def replays_dialog(
    request: Request, visit: TableVisit, lobby: AnyLobby, renderer: Rendering, before: Before = None
) -> str:
    listing = await _listing(request, lobby, visit, before)
    return await rendered(visit, renderer, "fragments/replays.html", **listing, paged=before)


@table.post("/replays/{replay}/{sharing}")
async def share_by_page(
    request: Request, visit: GmVisit, lobby: AnyLobby, replay: str, sharing: Sharing
) -> Json:
    return await _share(request, lobby, visit, replay, sharing)


@api.get("/replays")
async def replays_by_api(
    request: Request, campaign: str, visit: ApiVisit, lobby: AnyLobby, before: Before = None
) -> Response:
    """Past fights and journeys, newest first. `before` in the reply asks for the next page."""
    return view_reply(visit, await _listing(request, lobby, visit, before))


@api.post("/replays/{replay}/{sharing}")
async def share_by_api(
    request: Request, campaign: str, visit: ApiGmVisit, lobby: AnyLobby, replay: str, sharing: Sharing
) -> Json:
    """Give one replay a link that anyone may open, or revoke that link."""
    return await _share(request, lobby, visit, replay, sharing)


site.include_router(player, prefix="/c/{campaign}/replay/{share}")
table.include_router(player, prefix="/replays/{replay}")
