"""Who follows a campaign live, and what reaches them from this process and from the others."""

import asyncio
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from app.engine.kernel.journal import Entry
from app.engine.kernel.seats import SPECTATOR, Seat
from app.engine.kernel.values import Json
from app.play.links import claim_of
from app.play.locking import CampaignLock
from app.play.presence import Presence
from app.play.rates import TooMany
from app.play.room_links import RoomLinks
from app.play.services import Services
from app.play.subscribers import Feed, Subscriber, Subscribers

# People arrive in crowds, and each arrival need not be told to all the others.
PRESENCE_DELAY = 0.3


class Broadcast:
    def __init__(self, campaign: str, links: RoomLinks, services: Services, lock: CampaignLock) -> None:
        self._campaign, self._links, self._services = campaign, links, services
        self._lock = lock
        self.subscribers = Subscribers(lock)
        self.presence = Presence()
        self._presence_timer: asyncio.Task[None] | None = None

    async def tell(self, entry: Entry, is_slow: bool) -> None:
        if any(change.entity == Seat.entity for change in entry.changes):
            self.dismiss_the_revoked()
        await self.subscribers.tell(lambda feed: feed.change(entry), is_slow)

    def dismiss_the_revoked(self) -> None:
        for subscriber in self.subscribers.everyone():
            if not self._links.admits(subscriber.token):
                subscriber.dismiss()

    def announce(self, **news: Any) -> None:
        self._services.bus.publish({"campaign": self._campaign, **news})

    def require_room_for(self, view: Hashable, token: str) -> None:
        seat, settings = claim_of(token).seat, self._services.settings
        most = settings.spectators_per_campaign if seat == SPECTATOR.key else settings.sockets_per_seat
        if self.presence.here[seat] >= most:
            raise TooMany("too_many_sockets", most=most)
        # Each distinct view is rendered at every change, at the whole table's expense.
        if self.subscribers.is_one_too_many(view, seat, settings.views_per_seat):
            raise TooMany("too_many_views", most=settings.views_per_seat)

    @contextmanager
    def watching(self, view: Hashable, feed: Feed, token: str) -> Iterator[Subscriber]:
        """Subscribers with the same `view` share one feed, and so one rendering."""
        seat = claim_of(token).seat
        subscriber = self.subscribers.enter(view, feed, token, seat)
        if not self._links.admits(token):
            # Revoked since it was let in, when it was not yet here to be dismissed.
            subscriber.dismiss()
        self.presence.here[seat] += 1
        self._presence_changed()
        try:
            yield subscriber
        finally:
            self.subscribers.leave(view, subscriber)
            self.presence.here[seat] -= 1
            self._presence_changed()

    def signal(self, signal: Json) -> None:
        """Tell subscribers, in every process, of something that is not kept."""
        self._show(signal)
        self.announce(signal=signal)

    def hear(self, message: Json) -> None:
        """A signal, or who is present, from another process."""
        if "signal" in message:
            self._show(message["signal"])
        elif self.presence.heard(message["from"], message["present"]):
            self._presence_changed()

    def share_presence(self) -> None:
        self.announce(present=+self.presence.here)
        if self.presence.forget_the_silent():
            self._presence_changed()

    def _show(self, signal: Json) -> None:
        self.subscribers.tell_now(lambda feed: feed.signal(signal))

    def _presence_changed(self) -> None:
        async def tell() -> None:
            await asyncio.sleep(PRESENCE_DELAY)
            async with self._lock.held():
                self._presence_timer = None
                self.share_presence()
                await self.subscribers.tell(lambda feed: feed.signal({"type": "presence"}), is_slow=True)

        if self._presence_timer is None:
            self._presence_timer = asyncio.create_task(tell())
