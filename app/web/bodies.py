"""Reading what was sent, up to a limit."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import Request
from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.types import Message, Receive, Scope

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.values import Json
from app.settings import MEGABYTE, Settings
from app.store.scratch import spooled
from app.web.errors import TooLarge
from app.web.pacing import pace_upload

_LIMIT = "waytable.megabytes"
# Parsing holds the interpreter, and tiny lists cost the most for their size.
LISTS_IN_A_MEGABYTE = 100_000
# Where a request keeps the seat's token that let it in.
ADMITTED_BY = "waytable.token"


def bounded(scope: Scope, receive: Receive, settings: Settings) -> Receive:
    """Holds for whoever reads the body, FastAPI's own parsers included. A route may raise it by `allow`."""
    limit = scope[_LIMIT] = [settings.request_megabytes]
    declared, received, is_read = Headers(scope=scope).get("content-length", ""), 0, False

    async def receive_within_limit() -> Message:
        nonlocal received, is_read
        if is_read:
            # A streamed reply is waiting to hear that the other end has left, which may take any time.
            return await receive()
        if not (declared.isdecimal() and int(declared) > limit[0] * MEGABYTE):
            message = await _in_time(receive, settings.stall_seconds)
            received += len(message.get("body", b""))
            is_read = not message.get("more_body")
            if received <= limit[0] * MEGABYTE:
                return message
        raise TooLarge("too_large", megabytes=limit[0])

    return receive_within_limit


async def _in_time(receive: Receive, seconds: float) -> Message:
    try:
        async with asyncio.timeout(seconds):
            return await receive()
    except TimeoutError:
        raise Invalid("stalled", seconds=math.ceil(seconds)) from None


def allow(request: Request, megabytes: int | None = None) -> None:
    """Let this request be a file: of so many megabytes, or of the size that the owner allows for uploads."""
    request.scope[_LIMIT][0] = megabytes or request.app.state.lobby.settings.upload_megabytes


async def _require_still_admitted(request: Request) -> None:
    """A sender may draw a body out for as long as they like, so their link is checked again at its end."""
    if token := request.scope.get(ADMITTED_BY):
        await request.app.state.lobby.admit(token)


@asynccontextmanager
async def uploaded(request: Request, queue: str, megabytes: int | None = None) -> AsyncIterator[Path]:
    """The body as a file. Reading one can take a gigabyte, so those of one `queue` take turns."""
    await pace_upload(request)
    allow(request, megabytes)
    state = request.app.state
    async with spooled(state.lobby.settings.data, request.stream()) as file, state.upload_queues[queue]:
        await _require_still_admitted(request)
        try:
            yield file
        except MemoryError:
            raise TooLarge("no_memory") from None


async def read_json(request: Request) -> Json:
    body = await request.body()
    await _require_still_admitted(request)
    if body.count(b"[") + body.count(b"{") > (most := request.scope[_LIMIT][0] * LISTS_IN_A_MEGABYTE):
        raise TooLarge("too_many_lists", most=most)
    return parse_json(body)


def parse_json(body: bytes) -> Json:
    """Pydantic's parser bounds nesting, and refuses NaN and broken surrogates, which could not be stored."""
    try:
        # Its cache of strings would slowly fill with commands' ids.
        data = from_json(body, allow_inf_nan=False, cache_strings="keys")
    except ValueError:
        raise Invalid("not_json") from None
    if not isinstance(data, dict):
        raise Invalid("not_json")
    return data
