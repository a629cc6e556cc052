"""`waytable`, with a probe on its event loop that answers at `/probe/…`."""

import asyncio
import cProfile
import io
import pstats
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from unittest.mock import patch

from fastapi import FastAPI
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from app.cli import main as waytable
from app.main import create_app
from app.settings import Settings

TICK = 0.001
QUIET = 0.05


class Ticker:
    """A timer runs only between the loop's other jobs, so the CPU time between two ticks is unbroken."""

    def __init__(self) -> None:
        self.loop_longest = self.process_longest = 0.0
        self._loop, self._process = time.thread_time(), time.process_time()
        self._tick()

    def _tick(self) -> None:
        loop, process = time.thread_time(), time.process_time()
        self.loop_longest = max(self.loop_longest, loop - self._loop)
        self.process_longest = max(self.process_longest, process - self._process)
        self._loop, self._process = loop, process
        self.timer = asyncio.get_running_loop().call_later(TICK, self._tick)


async def _until_quiet() -> None:
    """A request may leave work behind it, such as a checkpoint."""
    before = -1.0
    while (now := time.process_time()) - before > QUIET / 5:
        before = now
        await asyncio.sleep(QUIET)


def _at_once(_: ThreadPoolExecutor, work: Callable[..., object], *arguments: object) -> Future[object]:
    done = Future[object]()
    try:
        done.set_result(work(*arguments))
    except Exception as failure:
        done.set_exception(failure)
    return done


class Probe:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._profile = cProfile.Profile()
        self._inline = patch.object(ThreadPoolExecutor, "submit", _at_once)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope.get("path", "").startswith("/probe/"):
            return await self.app(scope, receive, send)
        answer = await getattr(self, scope["path"].removeprefix("/probe/"))()
        return await JSONResponse(answer)(scope, receive, send)

    async def clock(self) -> float:
        return time.thread_time() * 1000

    async def start(self) -> None:
        await _until_quiet()
        self._ticker, self._started = Ticker(), time.process_time()

    async def stop(self) -> list[float]:
        await _until_quiet()
        self._ticker.timer.cancel()
        seconds = self._ticker.loop_longest, self._ticker.process_longest, time.process_time() - self._started
        return [each * 1000 for each in seconds]

    async def profile(self) -> None:
        """A profile sees one thread, so the others' work is done on the loop meanwhile."""
        self._inline.start()
        self._profile.enable()

    async def profiled(self) -> str:
        self._inline.stop()
        found = pstats.Stats(self._profile, stream=(text := io.StringIO()))
        found.sort_stats("cumtime").print_stats("/app/|/templates/", 50).sort_stats("tottime").print_stats(10)
        self._profile.clear()
        return text.getvalue()


def _probed_app(settings: Settings) -> FastAPI:
    app = create_app(settings)
    app.add_middleware(Probe)
    return app


def main() -> None:
    with patch.object(import_module("app.cli.serve"), "create_app", _probed_app):
        waytable()
