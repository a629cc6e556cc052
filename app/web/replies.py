"""Replies: JSON without FastAPI's slow walk over data that is already plain, and uploaded files."""

import re
from datetime import date
from pathlib import Path
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import FileResponse
from pydantic_core import to_json

from app.engine.kernel.text import Language, in_language
from app.engine.kernel.world import World
from app.engine.model.campaign import Campaign
from app.store.assets import MEDIA_TYPES
from app.web.errors import Missing
from app.web.visits import Visit

CACHED_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


def json_reply(data: object, status: int = 200) -> Response:
    """A text keeps its languages."""
    return Response(to_json(data, fallback=dict), status, media_type="application/json")


def view_reply(visit: Visit, data: object) -> Response:
    """Something of the campaign, in the visitor's language and fit for their seat."""
    return Response(visit.as_json(data), media_type="application/json")


def asset_reply(path: Path | None) -> Response:
    """Whole, or the range that was asked for. A key never names other bytes, so it is cached for good."""
    if path is None:
        raise Missing("not_found")
    return FileResponse(path, media_type=MEDIA_TYPES[path.suffix], headers=CACHED_FOR_GOOD)


def named_after_campaign(world: World, language: Language, fallback: str) -> dict[str, str]:
    """The header of a download. `fallback` gives the ending, and is the name for an ASCII-only client."""
    title = in_language(world.get(Campaign).name, language)
    name = "-".join([*re.findall(r"\w+", title), f"{date.today()}{Path(fallback).suffix}"])
    return {"Content-Disposition": f"attachment; filename=\"{fallback}\"; filename*=UTF-8''{quote(name)}"}
