"""The server's log. Links hold tokens, so every line is scrubbed, whoever wrote it and tracebacks too."""

import logging
import re
import time
from urllib.parse import quote

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.play.bus import LocalBus

logger = logging.getLogger(__name__)

# A seat's token keeps its campaign and seat, which say who it was. The others are the owner's and a password.
_SECRET = re.compile(r"(?<=\.)[a-z2-7]{32,}|[0-9a-f]{48,}|(?<=:)[^\s:/@]+(?=@)")
# Refusals by the rules are part of play. These are about who is asking, and how much.
NOTABLE = (401, 403, 413, 429)
# From one address in a minute, so that a flood does not become a flood of lines.
LINES_PER_MINUTE = 20
LONGEST_PATH = 200


def scrubbed(text: str) -> str:
    return _SECRET.sub("***", text)


class Scrubbing(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return scrubbed(super().format(record))


def start_logging(level: str) -> None:
    """To standard error. Libraries only warn, since their own detail holds queries and addresses."""
    handler = logging.StreamHandler()
    handler.setFormatter(Scrubbing("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(handlers=[handler], level=logging.ERROR if level == "error" else logging.WARNING)
    logging.getLogger("app").setLevel(level.upper())


class RequestLog:
    """A line for each notable refusal and failure, and at the `debug` level for every request."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._lines = LocalBus()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started = time.monotonic()

        async def send_noted(message: Message) -> None:
            if message["type"] == "http.response.start":
                await self._note(scope, message["status"], started)
            await send(message)

        try:
            return await self.app(scope, receive, send_noted)
        except Exception:
            # The traceback that follows does not say what was asked for.
            await self._note(scope, 500, started)
            raise

    async def _note(self, scope: Scope, status: int, started: float) -> None:
        address = (scope.get("client") or ("-",))[0]
        is_notable = status in NOTABLE or status >= 500
        is_shown = is_notable and await self._lines.count(address) <= LINES_PER_MINUTE
        level = logging.INFO if is_shown else logging.DEBUG
        if logger.isEnabledFor(level):
            # Scrubbed before it is cut, or most of a token might be left.
            path = quote(scrubbed(scope["path"])[:LONGEST_PATH], safe="/*", errors="replace")
            spent = 1000 * (time.monotonic() - started)
            logger.log(level, "%s %s %s %d %.0f ms", address, scope["method"], path, status, spent)
