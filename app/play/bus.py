"""How the processes of one server hear of each other. Nothing depends on it: the database is the truth."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Protocol

from app.engine.kernel.values import Json

MINUTE = 60


class Bus(Protocol):
    def publish(self, message: Json) -> None:
        """Tell the other processes, if they can be reached. It never waits and never fails."""

    async def listen(self, hear: Callable[[Json], None]) -> None:
        """Pass on what the others publish, until cancelled."""

    async def count(self, key: str) -> int:
        """Count one more for this key, and say how many that makes in this minute."""


class LocalBus:
    """For a server of one process."""

    def __init__(self) -> None:
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def publish(self, message: Json) -> None:
        pass

    async def listen(self, hear: Callable[[Json], None]) -> None:
        pass

    async def count(self, key: str) -> int:
        if (minute := this_minute()) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[key] += 1
        return self._counts[key]


def this_minute() -> int:
    return int(time.time()) // MINUTE
