"""Keeping long work off the event loop, which every table shares. It runs in a thread, under a lock."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")

# Seconds of the processor's time, after which work that was begun on the loop moves to a thread.
LOOP_BUDGET_SECONDS = 0.006

# Apart from the default pool, where uploads and exports wait. A campaign takes one thread at a time.
_threads = ThreadPoolExecutor(64, "campaign")


async def in_thread(work: Callable[[], T]) -> T:
    """Even a cancelled caller waits for the thread, so that it is not left reading a world that moves on."""
    running = asyncio.get_running_loop().run_in_executor(_threads, work)
    try:
        return await asyncio.shield(running)
    finally:
        if not running.done():
            await asyncio.wait([running])


class CampaignLock:
    """One campaign's lock. Whoever holds it may change the world, or read it from a thread."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._queues: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def held(self) -> asyncio.Lock:
        """For the server's own work, which no seat has asked for."""
        return self._lock

    @asynccontextmanager
    async def held_for(self, seat: str) -> AsyncIterator[None]:
        """Each seat queues by itself first, so that one who floods the table delays others by one request."""
        async with self._queues[seat], self._lock:
            yield


class PastDeadline(Exception):
    pass


class DiceWithDeadline(Random):
    """They stop an action that turns out long, such as a march or the turns of many foes, at its next die."""

    def __init__(self, source: Random) -> None:
        self._source = source
        self._deadline = time.thread_time() + LOOP_BUDGET_SECONDS
        self._drawn: list[Any] = []
        self._again: deque[Any] | None = None

    def start_again(self) -> None:
        """With no deadline, and the same faces: new ones would favour whatever is quick to work out."""
        self._again = deque(self._drawn)

    def random(self) -> float:
        return self._draw(self._source.random)

    def getrandbits(self, k: int) -> int:
        return self._draw(self._source.getrandbits, k)

    def _draw(self, source: Callable[..., T], *arguments: int) -> T:
        if self._again is not None:
            return self._again.popleft() if self._again else source(*arguments)
        if time.thread_time() > self._deadline:
            raise PastDeadline
        self._drawn.append(drawn := source(*arguments))
        return drawn
