"""Every refusal in one shape, in the reader's language: JSON for programs and a plain page for people."""

import logging
import re
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response

from app.engine.kernel.rebasing import Collided
from app.engine.kernel.refusal import Forbidden, Invalid, Refusal, path_of, refusal_in
from app.engine.kernel.validating import few_errors
from app.locales import Words, words
from app.play.links import Unknown
from app.play.rates import TooMany
from app.store.archives import Oversized
from app.store.errors import FAILURES, StorageError, storage_error
from app.web.language import language_of

logger = logging.getLogger(__name__)

# Past so many bad fields, more would only make the message unreadable.
MOST_FIELDS = 20


class Missing(Refusal):
    """There is nothing at this address."""


class TooLarge(Refusal):
    """The request is past a stated limit."""


STATUSES: dict[type[Refusal], int] = {
    Unknown: 401,
    Forbidden: 403,
    Missing: 404,
    TooLarge: 413,
    Oversized: 413,
    Invalid: 422,
    TooMany: 429,
    StorageError: 503,
}


def explain(say: Words, refusal: Refusal) -> str:
    """One refusal may give another as its cause."""
    values = {
        name: explain(say, it) if isinstance(it, Refusal) else it for name, it in refusal.values.items()
    }
    return say(f"refusal.{refusal.code}", **values)


def refusal_response(connection: HTTPConnection, refusal: Refusal, status: int | None = None) -> Response:
    say = words(language_of(connection))
    if isinstance(refusal, Collided):
        return _collision_response(say, refusal)
    message = explain(say, refusal)
    status = status or next((status for kind, status in STATUSES.items() if isinstance(refusal, kind)), 409)
    return _response(
        connection, status, refusal.code, message, {refusal.field: message} if refusal.field else {}
    )


def _collision_response(say: Words, refusal: Collided) -> Response:
    """Each field says what the other side made of it, so that the sender sees both."""
    fields = {
        path: say("refusal.changed_to", theirs=theirs) if theirs else say("refusal.removed_meanwhile")
        for path, theirs in refusal.theirs.items()
    }
    error = {"code": refusal.code, "message": explain(say, refusal), "fields": fields, "seq": refusal.seq}
    return JSONResponse({"error": error}, 409)


def field_messages(say: Words, errors: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    """Pydantic's complaints by field, in our own words and without the value that was sent."""
    messages: dict[str, str] = {}
    for error in errors[:MOST_FIELDS]:
        path = re.sub(r"^(body|query|path)\b\.?", "", path_of(error))
        context, cause = error.get("ctx", {}), refusal_in(error)
        key = f"invalid.{error['type']}"
        message = explain(say, cause) if cause else say(key if key in say else "invalid.other", **context)
        messages.setdefault(path.encode(errors="replace").decode(), message)
    return messages


def _response(
    connection: HTTPConnection, status: int, code: str, message: str, fields: dict[str, str]
) -> Response:
    if connection.headers.get("accept", "").startswith("text/html") and "/api/" not in connection.url.path:
        page = connection.app.state.renderer.page(
            "refused", language_of(connection), message=message, code=code
        )
        return HTMLResponse(page, status)
    return JSONResponse({"error": {"code": code, "message": message, "fields": fields}}, status)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return refusal_response(request, refusal)

    async def storage_failed(request: Request, error: Exception) -> Response:
        cause = storage_error(error)
        # A socket can only be dropped, and its page then tries again by itself.
        if cause is None or request.scope["type"] != "http":
            raise error
        logger.error("%s (%s)", explain(words("en"), cause), getattr(error, "orig", error))
        return refusal_response(request, cause)

    for failure in FAILURES:
        app.add_exception_handler(failure, storage_failed)

    @app.exception_handler(ValidationError)
    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: ValidationError | RequestValidationError) -> Response:
        errors = few_errors(error) if isinstance(error, ValidationError) else error.errors()
        fields = field_messages(words(language_of(request)), errors)
        message = " ".join(f"{field}: {text}" if field else text for field, text in fields.items())
        return _response(request, 422, "invalid", message, fields)

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> Response:
        if isinstance(error.__cause__, Refusal):
            # FastAPI wraps whatever goes wrong while it reads a body.
            return refusal_response(request, error.__cause__)
        code = {404: "not_found", 405: "wrong_method"}.get(error.status_code, "bad_request")
        response = refusal_response(request, Refusal(code), error.status_code)
        response.headers.update(error.headers or {})
        return response
