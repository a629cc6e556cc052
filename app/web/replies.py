"""JSON replies, without FastAPI's slow walk over data that is already plain."""

from fastapi import Response
from pydantic_core import to_json


def json_reply(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, media_type="application/json")
