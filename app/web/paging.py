"""Reading the journal backwards, a page at a time. Each reply's `before` asks for the next page."""

from typing import Annotated

from fastapi import Query

from app.engine.kernel.values import LARGEST
from app.web.visits import Visit

Before = Annotated[int | None, Query(ge=1, le=LARGEST)]


def page_end(visit: Visit, before: int | None) -> int:
    """The seq that a page stops short of. With none asked for, the page is the newest."""
    newest = visit.room.world.seq + 1
    return min(before or newest, newest)
