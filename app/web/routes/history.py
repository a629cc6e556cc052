"""The GM's list of who did what, each with the way to take it back."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import World
from app.engine.model.battle_map import BattleMap
from app.engine.model.deleted import last_name
from app.engine.model.former_seat import FormerSeat
from app.engine.model.world_map import WorldMap
from app.play.history import HistoryRow, Listing, read_history
from app.web.locked import in_locked_thread, with_scene
from app.web.paging import Before, page_end
from app.web.replies import view_reply
from app.web.scenes import Scene
from app.web.visits import ApiGmVisit, GmVisit, Rendering, Visit

api = APIRouter(prefix="/campaigns/{campaign}")
table = APIRouter(default_response_class=HTMLResponse)


def _map_of(world: World, command: Json) -> Text | None:
    """A stroke or a wall has no name of its own."""
    kinds = {"map": WorldMap.entity, "battle_map": BattleMap.entity}
    return next(
        (last_name(world, kind, command[field]) for field, kind in kinds.items() if command.get(field)), None
    )


def _shown(world: World, row: HistoryRow) -> Json:
    entry = row.entry
    seat = world.find(Seat, entry.seat) or world.find(FormerSeat, entry.seat)
    return {
        "seq": entry.seq,
        "at": datetime.fromtimestamp(row.at).astimezone().isoformat(timespec="seconds"),
        "seat": entry.seat,
        "player": seat.name if seat else None,
        "type": entry.command["type"],
        "command": row.done.command,
        "subject": row.done.subject or _map_of(world, entry.command),
        "is_revert": bool(entry.reverts),
        "undone_by": row.undone_by,
        "may_revert": row.may_revert,
        "events": entry.told_to(GM),
    }


@in_locked_thread
def _entries(visit: Visit, rows: Sequence[HistoryRow]) -> list[Json]:
    return [_shown(visit.room.world, row) for row in rows]


async def _page(visit: Visit, before: int | None, listing: Listing) -> Json:
    room = visit.room
    await room.require_rate(visit.seat, "history", room.services.settings.previews_per_minute)
    page = await asyncio.to_thread(read_history, room.journal, page_end(visit, before), listing)
    return {"entries": await _entries(visit, page.rows), "before": page.before}


@api.get("/history")
async def history_by_api(
    campaign: str, visit: ApiGmVisit, before: Before = None, only: Listing = "everything"
) -> Response:
    """Who did what, newest first. The reply's `before` asks for the next page."""
    return await asyncio.to_thread(view_reply, visit, await _page(visit, before, only))


@table.get("/history/all")
async def history_dialog(
    visit: GmVisit, renderer: Rendering, before: Before = None, only: Listing = "everything"
) -> str:
    page = await _page(visit, before, only)

    def shown(scene: Scene) -> str:
        rows = [{**entry, "lines": scene.lines(entry["events"])[:1]} for entry in page["entries"]]
        return scene.render(
            "fragments/history.html", rows=rows, earlier=page["before"], paged=before, listing=only
        )

    return await with_scene(visit, renderer, shown)
