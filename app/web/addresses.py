"""The addresses that people are given. Waytable finds its own by listing interfaces, not by calling out."""

from contextlib import suppress
from ipaddress import ip_address

import ifaddr
from starlette.requests import HTTPConnection

from app.play.links import INVITE, claim_of
from app.settings import Settings

# The part of a link between the campaign and the token, by seat. Any other seat is a player's.
DOORS = {"gm": "gm/enter/{}", "watch": "watch/{}/", INVITE: "join/{}"}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def lan_address() -> str | None:
    found = [
        ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in found if not ip.is_loopback and not ip.is_link_local]
    # Home routers hand out 192.168, while the other private ranges are often a VPN or a container bridge.
    return (
        str(min(usable, key=lambda ip: (not str(ip).startswith("192.168."), not ip.is_private)))
        if usable
        else None
    )


def own_site(settings: Settings) -> str:
    """Where the person at the server's own keyboard finds it."""
    host = "127.0.0.1" if settings.bind in ("0.0.0.0", "::") else settings.bind
    return settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"


def site(connection: HTTPConnection, settings: Settings) -> str:
    """Where others find it. `localhost` means nothing on their devices."""
    if settings.public_url:
        return settings.public_url
    url = connection.url
    if settings.bind == "0.0.0.0" and is_loopback(url.hostname or "") and (address := lan_address()):
        url = url.replace(hostname=address)
    return f"{url.scheme.replace('ws', 'http')}://{url.netloc}"


def link_path(token: str) -> str:
    claim = claim_of(token)
    return f"/c/{claim.campaign}/" + DOORS.get(claim.seat, "play/enter/{}").format(token)
