"""The addresses that people are given. Waytable finds its own by listing interfaces, not by calling out."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from pydantic import HttpUrl, ValidationError
from starlette.requests import HTTPConnection

from app.engine.kernel.refusal import Invalid
from app.play.links import INVITE, claim_of
from app.settings import Settings

# The part of a link between the campaign and the token, by seat. Any other seat is a player's.
LINK_PATHS = {"gm": "gm/enter/{}", "watch": "watch/{}/", INVITE: "join/{}"}
# An address that is kept for documentation, so only the default route leads to it.
NOWHERE = ("192.0.2.1", 9)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _routed_address() -> str | None:
    """Ours on the default route. Connecting a UDP socket only looks the route up, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(NOWHERE)
        return str(probe.getsockname()[0])
    return None


def lan_addresses() -> list[str]:
    """The likeliest first."""
    found = {
        ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    }
    routed = _routed_address()

    def rank(ip: IPv4Address | IPv6Address) -> tuple[bool, bool, bool, bool, int]:
        # With no route out, guess. Home routers hand out 192.168, and VirtualBox takes 192.168.56.
        is_virtual, is_home = (str(ip).startswith(start) for start in ("192.168.56.", "192.168."))
        return str(ip) != routed, is_virtual, not is_home, not ip.is_private, int(ip)

    return [str(ip) for ip in sorted(found, key=rank) if not ip.is_loopback and not ip.is_link_local]


def origin_of(typed: str) -> str:
    """Of an address as it is pasted: perhaps with no scheme, or as a whole link of ours."""
    try:
        url = HttpUrl(typed if "://" in typed else f"https://{typed}")
    except ValidationError:
        raise Invalid("bad_public_address", field="address") from None
    # A bare word is a slip, and a bare IP address seldom has the certificate that https needs.
    is_whole = "://" in typed or re.search(r"\.[a-z][^.]*$", url.host or "")
    if url.username or not is_whole or not re.fullmatch(r"/((c|login)/.*)?", url.path or "/"):
        raise Invalid("bad_public_address", field="address")
    return f"{url.scheme}://{urlsplit(str(url)).netloc}"


def own_site(settings: Settings) -> str:
    """Where the person at the server's own keyboard finds it."""
    host = "127.0.0.1" if settings.bind in ("0.0.0.0", "::") else settings.bind
    return settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"


def site(connection: HTTPConnection) -> str:
    """Where others find it. `localhost` means nothing on their devices."""
    lobby, url = connection.app.state.lobby, connection.url
    if public := lobby.public_url:
        return str(public)
    if lobby.settings.bind == "0.0.0.0" and (ours := lan_addresses()):
        if (chosen := connection.query_params.get("address")) in ours:
            url = url.replace(hostname=chosen)
        elif is_loopback(url.hostname or ""):
            url = url.replace(hostname=ours[0])
    return f"{url.scheme.replace('ws', 'http')}://{url.netloc}"


def link_path(token: str) -> str:
    claim = claim_of(token)
    return f"/c/{claim.campaign}/" + LINK_PATHS.get(claim.seat, "play/enter/{}").format(token)


def link(connection: HTTPConnection, token: str) -> str:
    return site(connection) + link_path(token)
