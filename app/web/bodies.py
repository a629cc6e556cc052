"""Reading what was sent, up to a limit."""

from fastapi import Request
from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.types import Message, Receive, Scope

from app.engine.refusal import Invalid
from app.engine.values import Json
from app.web.errors import TooLarge

MEGABYTE = 1024 * 1024
_LIMIT = "waytable.megabytes"


def bounded(scope: Scope, receive: Receive, megabytes: int) -> Receive:
    """Holds for whoever reads the body, FastAPI's own parsers included. A route may raise it by `allow`."""
    limit = scope[_LIMIT] = [megabytes]
    declared, received = Headers(scope=scope).get("content-length", ""), 0

    async def receive_within_limit() -> Message:
        nonlocal received
        if not (declared.isdecimal() and int(declared) > limit[0] * MEGABYTE):
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit[0] * MEGABYTE:
                return message
        raise TooLarge("too_large", megabytes=limit[0])

    return receive_within_limit


def allow(request: Request, megabytes: int | None = None) -> None:
    """Let this request be a file: of so many megabytes, or of the size that the owner allows for uploads."""
    request.scope[_LIMIT][0] = megabytes or request.app.state.lobby.settings.upload_megabytes


async def read_body(request: Request, megabytes: int | None = None) -> bytes:
    allow(request, megabytes)
    return await request.body()


async def read_json(request: Request, megabytes: int | None = None) -> Json:
    """Pydantic's parser bounds nesting, and refuses NaN and broken surrogates, which could not be stored."""
    if megabytes:
        allow(request, megabytes)
    try:
        data = from_json(await request.body(), allow_inf_nan=False)
    except ValueError:
        raise Invalid("not_json") from None
    if not isinstance(data, dict):
        raise Invalid("not_json")
    return data
