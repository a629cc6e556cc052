"""How often a seat may ask. Every request that a token admits is counted, so no route lacks a rate."""

from starlette.requests import HTTPConnection

from app.engine.seats import SPECTATOR
from app.play.rates import require_rate
from app.play.room import Room

_SENDER = "waytable.sender"


async def pace(connection: HTTPConnection, room: Room, seat: str) -> None:
    # Spectators share one seat, and one of them must not use up the others' share.
    address = connection.client.host if connection.client and seat == SPECTATOR.key else ""
    sender = connection.scope[_SENDER] = f"{room.id}:{seat}:{address}"
    settings, path = room.services.settings, connection.scope["path"]
    if connection.scope.get("method") != "POST":
        is_export = path.endswith(("/export", ".csv", ".zip"))
        kind, most = (
            ("exports", settings.exports_per_minute) if is_export else ("reads", settings.reads_per_minute)
        )
    elif path.endswith("/commands"):
        # The room counts these itself.
        return
    else:
        kind, most = "previews", settings.previews_per_minute
    await require_rate(room.services.bus, f"{sender}:{kind}", most)


async def pace_upload(connection: HTTPConnection) -> None:
    services = connection.app.state.lobby.services
    sender = connection.scope.get(_SENDER, "owner")
    await require_rate(services.bus, f"{sender}:uploads", services.settings.uploads_per_minute)
