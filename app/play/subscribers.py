"""Telling subscribers of changes. Each distinct view is rendered once, and a slow socket delays nobody."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from typing import Protocol

from app.engine.kernel.journal import Entry
from app.engine.kernel.values import Json

logger = logging.getLogger(__name__)

# A subscriber that falls further behind than this skips ahead to the latest state.
MOST_FRAMES_BEHIND = 256


class Feed(Protocol):
    """One way to show a campaign to one seat. It remembers what it last showed."""

    def everything(self) -> str: ...

    def change(self, entry: Entry) -> str | None:
        """None if the seat can see nothing of it."""

    def signal(self, signal: Json) -> str | None:
        """For what is not in the journal, such as who is here."""


class Subscriber:
    def __init__(self, feed: Feed, token: str, seat: str) -> None:
        self.feed = feed
        # What let it in, to be checked again whenever a link may have been revoked.
        self.token = token
        self.seat = seat
        self.dismissed = False
        self._frames: deque[str] = deque()
        self._needs_everything = True
        # Sends a frame without waiting, and says whether it could.
        self.send_now: Callable[[str], bool] | None = None
        # Clear only while `frames` is waiting, with everything sent.
        self._wake = asyncio.Event()
        self._wake.set()

    def push(self, frame: str) -> None:
        if self.send_now and not self._wake.is_set() and self.send_now(frame):
            return
        if len(self._frames) >= MOST_FRAMES_BEHIND:
            self.skip_ahead()
        if not self._needs_everything:
            self._frames.append(frame)
            self._wake.set()

    def skip_ahead(self) -> None:
        self._frames.clear()
        self._needs_everything = True
        self._wake.set()

    def dismiss(self) -> None:
        self.dismissed = True
        self._wake.set()

    async def frames(self) -> AsyncIterator[str]:
        while not self.dismissed:
            if self._needs_everything:
                self._needs_everything = False
                yield self.feed.everything()
            elif self._frames:
                yield self._frames.popleft()
            else:
                self._wake.clear()
                await self._wake.wait()


class Subscribers:
    """Everyone who is watching one campaign, grouped by what they are shown."""

    def __init__(self) -> None:
        self._groups: dict[Hashable, tuple[Feed, set[Subscriber]]] = {}

    def everyone(self) -> list[Subscriber]:
        return [subscriber for _, subscribers in self._groups.values() for subscriber in subscribers]

    def is_one_too_many(self, view: Hashable, seat: str, most: int) -> bool:
        """Whether this would be a new view, for a seat that already has so many."""
        if view in self._groups:
            return False
        return sum(next(iter(subscribers)).seat == seat for _, subscribers in self._groups.values()) >= most

    def enter(self, view: Hashable, make_feed: Callable[[], Feed], token: str, seat: str) -> Subscriber:
        if view not in self._groups:
            self._groups[view] = (make_feed(), set())
        feed, subscribers = self._groups[view]
        subscriber = Subscriber(feed, token, seat)
        subscribers.add(subscriber)
        return subscriber

    def leave(self, view: Hashable, subscriber: Subscriber) -> None:
        _, subscribers = self._groups[view]
        subscribers.remove(subscriber)
        if not subscribers:
            del self._groups[view]

    def tell(self, frame_of: Callable[[Feed], str | None]) -> None:
        for feed, subscribers in self._groups.values():
            try:
                frame = frame_of(feed)
            except Exception:
                # The command is already on disk. One broken view must not keep it from the others.
                logger.exception("A view could not be rendered")
                continue
            if frame is not None:
                for subscriber in subscribers:
                    subscriber.push(frame)
