"""Reading what was sent, up to a limit."""

from fastapi import Request
from pydantic_core import from_json

from app.engine.refusal import Invalid
from app.engine.values import Json
from app.web.errors import TooLarge

MEGABYTE = 1024 * 1024


async def read_body(request: Request, megabytes: int) -> bytes:
    declared = request.headers.get("content-length", "")
    too_large = TooLarge("too_large", megabytes=megabytes)
    if declared.isdecimal() and int(declared) > megabytes * MEGABYTE:
        raise too_large
    body = bytearray()
    async for part in request.stream():
        body += part
        if len(body) > megabytes * MEGABYTE:
            raise too_large
    return bytes(body)


async def read_json(request: Request, megabytes: int = 2) -> Json:
    """Pydantic's parser bounds nesting, and refuses NaN and broken surrogates, which could not be stored."""
    try:
        data = from_json(await read_body(request, megabytes), allow_inf_nan=False)
    except ValueError:
        raise Invalid("not_json") from None
    if not isinstance(data, dict):
        raise Invalid("not_json")
    return data
