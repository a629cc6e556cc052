"""Reading the past: older log lines, a search through them, the diary, and where we stopped."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.engine.kernel.text import folded
from app.engine.kernel.values import LARGEST, Json
from app.engine.views.sections import SECTIONS
from app.play.diary import Bookmark, Diary, read_diary
from app.play.log import search
from app.web.attack_cards import gathered
from app.web.locked import in_locked_thread, with_scene
from app.web.paging import Before, page_end
from app.web.replies import json_reply, view_reply
from app.web.scenes import LOG_LINES, Scene
from app.web.visits import ApiVisit, Rendering, TableVisit, Visit

api = APIRouter(prefix="/campaigns/{campaign}")
table = APIRouter(default_response_class=HTMLResponse)

DIARY_EVENTS = 100
RECAP_EVENTS = 5

Day = Annotated[int | None, Query(ge=1, le=LARGEST)]


async def _start_reading(visit: Visit, before: int | None) -> int:
    await visit.room.require_rate(visit.seat, "reading", visit.room.services.settings.searches_per_minute)
    return page_end(visit, before)


@table.get("/log/lines")
async def log_lines(
    visit: TableVisit,
    renderer: Rendering,
    before: Before = None,
    q: Annotated[str, Query(max_length=200)] = "",
) -> Response:
    """The words are looked for in the sentences as this reader sees them, so a secret field never matches."""
    scene, words = Scene(renderer, visit, visit.view()), folded(q).split()
    start = await _start_reading(visit, before)

    def is_wanted(event: Json) -> bool:
        sentence = folded(Markup().join(scene.lines([event])).striptags())
        return bool(sentence) and all(word in sentence for word in words)

    def read() -> Json:
        page = search(visit.room.journal, visit.seat, start, LOG_LINES, is_wanted)
        return {"lines": scene.lines(page.events if words else gathered(page.events)), "before": page.before}

    return json_reply(await asyncio.to_thread(read))


async def _diary(visit: Visit, before: int | None, day: int | None, most: int) -> Diary:
    start = Bookmark(await _start_reading(visit, before), day or SECTIONS["party"](visit.view())["day"])
    return await asyncio.to_thread(read_diary, visit.room.journal, visit.seat, start, most)


@table.get("/diary/days")
async def diary_days(
    visit: TableVisit,
    renderer: Rendering,
    before: Before = None,
    day: Day = None,
    shown: Day = None,
) -> str:
    """`shown` is the earliest day that the page has a heading for."""
    diary = await _diary(visit, before, day, DIARY_EVENTS)

    def page(scene: Scene) -> str:
        days = [(number, scene.lines(events)) for number, events in diary.days]
        return scene.render(
            "fragments/diary.html", days=days, earlier=diary.earlier, is_first=before is None, shown=shown
        )

    return await with_scene(visit, renderer, page)


@table.get("/diary/recap")
async def recap(visit: TableVisit, renderer: Rendering) -> str:
    diary = await _diary(visit, None, None, RECAP_EVENTS)
    last = [event for _, events in reversed(diary.days) for event in events][-RECAP_EVENTS:]
    return await with_scene(
        visit, renderer, lambda scene: scene.render("fragments/recap.html", lines=scene.lines(last))
    )


@api.get("/notes/{key}")
@in_locked_thread
def note(visit: ApiVisit, campaign: str, key: str) -> Response:
    """A note that this seat may read, with its Markdown as `text` and as `html`."""
    return view_reply(visit, SECTIONS["open_note"](visit.view(key)))
