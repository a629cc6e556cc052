"""How often one may ask. Every request is counted, by its token or else by its address."""

from starlette.requests import HTTPConnection
from starlette.types import Scope

from app.engine.kernel.seats import SPECTATOR
from app.play.links import INVITE
from app.play.rates import TooMany, require_rate
from app.play.room import Room

_SENDER = "waytable.sender"
# Set on a request once a token of its has proved good.
HAS_TOKEN = "waytable.has_token"


async def pace(connection: HTTPConnection, room: Room, seat: str) -> None:
    connection.scope[HAS_TOKEN] = True
    # Spectators share one link, as the invited do, and one of them must not use up the others' share.
    address = connection.client.host if connection.client and seat in (SPECTATOR.key, INVITE) else ""
    sender = connection.scope[_SENDER] = f"{room.id}:{seat}:{address}"
    settings, path = room.services.settings, connection.scope["path"]
    if connection.scope.get("method") != "POST":
        is_export = path.endswith("/export") or "/exports/" in path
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


async def too_many_from_stranger(scope: Scope) -> TooMany | None:
    """Asked once it is known whether the token was good, so that a flood shuts out no seat at its address."""
    path = scope["path"].removeprefix(scope["root_path"])
    if scope.get(HAS_TOKEN) or path.startswith("/static/") or path == "/healthz":
        return None
    services, address = scope["app"].state.lobby.services, (scope.get("client") or ("",))[0]
    most = services.settings.strangers_per_minute
    return TooMany("too_often", most=most) if await services.bus.count(f"stranger:{address}") > most else None
