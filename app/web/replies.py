"""JSON replies, without FastAPI's slow walk over data that is already plain. A text keeps its languages."""

from fastapi import Response
from pydantic_core import to_json

from app.web.visits import Visit


def json_reply(data: object, status: int = 200) -> Response:
    return Response(to_json(data, fallback=dict), status, media_type="application/json")


def view_reply(visit: Visit, data: object) -> Response:
    """Something of the campaign, in the visitor's language and fit for their seat."""
    return Response(visit.as_json(data), media_type="application/json")
