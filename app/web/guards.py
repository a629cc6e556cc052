"""What every request passes through: the subpath, a limit on size, the check against other sites, headers."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.engine.kernel.refusal import Forbidden
from app.settings import Settings
from app.web.bodies import bounded
from app.web.errors import refusal_response
from app.web.pacing import too_many_from_stranger
from app.web.sockets import NOT_ADMITTED, TRY_LATER

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    # A watch link holds its token, so not even our own pages are told the path.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.prefix = settings.prefix
        self.settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        self._add_prefix(scope)
        return await (self._request if scope["type"] == "http" else self._socket)(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_replaced = False

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        async def send_paced(message: Message) -> None:
            nonlocal is_replaced
            if message["type"] == "http.response.start" and (refusal := await too_many_from_stranger(scope)):
                is_replaced = True
                await refusal_response(HTTPConnection(scope), refusal)(scope, receive, send_guarded)
            if not is_replaced:
                await send_guarded(message)

        is_forged = self._is_forged(scope)
        answer = refusal_response(HTTPConnection(scope), Forbidden("other_site")) if is_forged else self.app
        # One who hangs up halfway through a request is no fault of ours, and waits for no reply.
        with suppress(ClientDisconnect):
            await answer(scope, bounded(scope, receive, self.settings), send_paced)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_unless_closed(message: Message) -> None:
            if message["type"] == "websocket.close" and await too_many_from_stranger(scope):
                message = {**message, "code": TRY_LATER}
            try:
                await send(message)
            except RuntimeError as closed:
                # uvicorn closed it, for a missed ping or a large message. To Starlette that is an OSError.
                raise ConnectionError from closed

        answer = WebSocketClose(NOT_ADMITTED) if self._is_forged(scope) else self.app
        await answer(scope, receive, send_unless_closed)

    def _add_prefix(self, scope: Scope) -> None:
        """Some proxies pass the subpath on and some cut it off. From here on it is always there."""
        scope["root_path"] = self.prefix
        if not f"{scope['path']}/".startswith(f"{self.prefix}/"):
            scope["path"] = self.prefix + scope["path"]

    def _is_forged(self, scope: Scope) -> bool:
        """Whether another site is using this browser's cookies. The API takes none, so it needs no check."""
        if scope.get("method") in SAFE_METHODS or scope["path"].startswith(f"{self.prefix}/api/"):
            return False
        headers = Headers(scope=scope)
        if "origin" in headers:
            host = headers["origin"].partition("://")[2]
            public = scope["app"].state.lobby.public_url
            return not host or host not in (headers.get("host"), urlsplit(public).netloc)
        return headers.get("sec-fetch-site", "none") not in ("none", "same-origin")


class Forwarded(ProxyHeadersMiddleware):
    """uvicorn believes a trusted proxy about the client and the scheme. This adds the host."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        is_trusted = scope["type"] != "lifespan" and (scope.get("client") or (None,))[0] in self.trusted_hosts
        if is_trusted and (host := Headers(scope=scope).get("x-forwarded-host")):
            MutableHeaders(scope=scope)["host"] = host.split(",")[-1].strip()
        await super().__call__(scope, receive, send)
