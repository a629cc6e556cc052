"""Telling subscribers of changes. Each distinct view is rendered once, and a slow socket delays nobody."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Protocol

from app.engine.kernel.journal import Entry
from app.engine.kernel.values import Json
from app.play.locking import LOOP_BUDGET_SECONDS, CampaignLock, in_thread

logger = logging.getLogger(__name__)

# A subscriber that falls further behind than this skips ahead to the latest state.
MOST_FRAMES_BEHIND = 256


class Feed(Protocol):
    """One way to show a campaign to one seat. It remembers what it last showed."""

    # Whether play may be shown on the event loop, which spares the wait for a thread.
    may_run_on_loop: bool

    def everything(self) -> str: ...

    def change(self, entry: Entry) -> str | None:
        """None if the seat can see nothing of it."""

    def signal(self, signal: Json) -> str | None:
        """For what is not in the journal, such as who is here."""


FrameOf = Callable[[Feed], str | None]


@dataclass(slots=True)
class Wire:
    """A way to send without waiting. With a thousand watchers, each call on the way adds a millisecond."""

    # The same for every wire, so a frame is encoded once.
    encode: Callable[[str], bytes]
    # None while its reader is behind. It raises a `RuntimeError` once its socket is closed.
    write: Callable[[bytes], object] | None


class Subscriber:
    def __init__(self, feed: Feed, token: str, seat: str, lock: CampaignLock) -> None:
        self._lock = lock
        self.feed = feed
        # What let it in, to be checked again whenever a link may have been revoked.
        self.token = token
        self.seat = seat
        self.dismissed = False
        self._frames: deque[str] = deque()
        self._needs_everything = True
        self.wire: Wire | None = None
        # The same, but only while `frames` is waiting, with everything sent.
        self.idle_wire: Wire | None = None
        self._woken = asyncio.Event()

    def push(self, frame: str) -> None:
        _push(frame, [self])

    def queue(self, frame: str) -> None:
        if len(self._frames) >= MOST_FRAMES_BEHIND:
            self.skip_ahead()
        if not self._needs_everything:
            self._frames.append(frame)
            self._wake()

    def skip_ahead(self) -> None:
        self._frames.clear()
        self._needs_everything = True
        self._wake()

    def dismiss(self) -> None:
        self.dismissed = True
        self._wake()

    async def frames(self) -> AsyncIterator[str]:
        while not self.dismissed:
            if self._needs_everything:
                everything = await self._everything()
                if not self.dismissed:
                    yield everything
            elif self._frames:
                yield self._frames.popleft()
            else:
                self.idle_wire = self.wire
                self._woken.clear()
                await self._woken.wait()

    def _wake(self) -> None:
        self.idle_wire = None
        self._woken.set()

    async def _everything(self) -> str:
        async with self._lock.held_for(self.seat):
            self._needs_everything = False
            return await in_thread(self.feed.everything)


class Subscribers:
    """Everyone who is watching one campaign, grouped by what they are shown."""

    def __init__(self, lock: CampaignLock) -> None:
        self._lock = lock
        self._groups: dict[Hashable, tuple[Feed, set[Subscriber]]] = {}

    def everyone(self) -> list[Subscriber]:
        return [subscriber for _, subscribers in self._groups.values() for subscriber in subscribers]

    def feed_of(self, view: Hashable) -> Feed | None:
        return self._groups[view][0] if view in self._groups else None

    def is_one_too_many(self, view: Hashable, seat: str, most: int) -> bool:
        """Whether this would be a new view, for a seat that already has so many."""
        if view in self._groups:
            return False
        return sum(next(iter(subscribers)).seat == seat for _, subscribers in self._groups.values()) >= most

    def enter(self, view: Hashable, feed: Feed, token: str, seat: str) -> Subscriber:
        feed, subscribers = self._groups.setdefault(view, (feed, set()))
        subscriber = Subscriber(feed, token, seat, self._lock)
        subscribers.add(subscriber)
        return subscriber

    def leave(self, view: Hashable, subscriber: Subscriber) -> None:
        _, subscribers = self._groups[view]
        subscribers.remove(subscriber)
        if not subscribers:
            del self._groups[view]

    async def tell(self, frame_of: FrameOf, is_slow: bool) -> None:
        """Call it with the campaign's lock held. What cannot be rendered in a moment is left to a thread."""
        deadline, later = time.thread_time() + LOOP_BUDGET_SECONDS, []
        for feed, subscribers in self._groups.values():
            if not is_slow and feed.may_run_on_loop and time.thread_time() < deadline:
                _push(_frame(frame_of, feed), subscribers)
            else:
                later.append((feed, subscribers))
        if later:
            frames = await in_thread(lambda: [_frame(frame_of, feed) for feed, _ in later])
            for frame, (_, subscribers) in zip(frames, later, strict=True):
                _push(frame, subscribers)

    def tell_now(self, frame_of: FrameOf) -> None:
        """For frames that are made without a look at the world."""
        for feed, subscribers in self._groups.values():
            _push(_frame(frame_of, feed), subscribers)


def _frame(frame_of: FrameOf, feed: Feed) -> str | None:
    try:
        return frame_of(feed)
    except Exception:
        # The command is already on disk. One broken view must not keep it from the others.
        logger.exception("A view could not be rendered")
        return None


def _push(frame: str | None, subscribers: Iterable[Subscriber]) -> None:
    if frame is None:
        return
    encoded = None
    for subscriber in subscribers:
        if (wire := subscriber.idle_wire) and wire.write:
            try:
                wire.write(encoded := encoded or wire.encode(frame))
                continue
            except RuntimeError:
                wire.write = None
        subscriber.queue(frame)
