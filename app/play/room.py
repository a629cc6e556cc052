"""One open campaign: its world in memory, the way a command changes it, and those who watch."""

import asyncio
import hmac
import logging
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import SystemRandom
from typing import Any, NamedTuple

from sqlalchemy.exc import SQLAlchemyError

from app.engine.kernel.command import Command
from app.engine.kernel.history import last_action
from app.engine.kernel.journal import Entry
from app.engine.kernel.reducer import advance, decide
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import GM, SPECTATOR, Seat
from app.engine.kernel.undo import Undo
from app.engine.kernel.values import Json
from app.engine.kernel.world import World
from app.engine.rules.seats.commands import AnnounceNewLink
from app.play.allowance import Allowance
from app.play.batch_writer import BatchWriter
from app.play.bus import Bus
from app.play.links import Claim, Unknown, claim_of, sign
from app.play.log import is_undo, last_events
from app.play.presence import Presence
from app.play.rates import TooMany, require_rate
from app.play.subscribers import Feed, Subscriber, Subscribers
from app.settings import Settings
from app.store import keys
from app.store.assets import Assets
from app.store.journal import Journal, Taken

logger = logging.getLogger(__name__)

CHECKPOINT_EVERY = 200
RECENT_ENTRIES = 300
# People arrive in crowds, and each arrival need not be told to all the others.
PRESENCE_DELAY = 0.3
TILES_POLL_SECONDS = 0.1


class Services(NamedTuple):
    """What all the rooms of a process share."""

    settings: Settings
    server_key: bytes
    writer: BatchWriter
    bus: Bus
    allowance: Allowance


class Room:
    def __init__(self, journal: Journal, services: Services) -> None:
        """Reads the database, so it is made away from the event loop."""
        self.id = journal.campaign
        self.journal = journal
        self.services = services
        self.assets = Assets(services.settings.data, self.id)
        self.world = journal.world()
        self.subscribers = Subscribers()
        self.presence = Presence()
        self.closed = False
        self.generations = keys.generations(journal.database, self.id)
        self._recent = deque(journal.told_before(self.world.seq + 1, RECENT_ENTRIES), RECENT_ENTRIES)
        self._lock = asyncio.Lock()
        self._queues: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._random = SystemRandom()
        self._presence_timer: asyncio.TimerHandle | None = None

    def token(self, seat: str) -> str:
        return sign(self.services.server_key, Claim(self.id, seat), self.generations.get(seat, 0))

    def admits(self, token: str) -> bool:
        seat = claim_of(token).seat
        was_removed = seat.startswith("p") and self.world.find(Seat, seat) is None
        return hmac.compare_digest(token, self.token(seat)) and not (was_removed or self.closed)

    def seat(self, key: str) -> Seat:
        seat = {GM.key: GM, SPECTATOR.key: SPECTATOR}.get(key) or self.world.find(Seat, key)
        if seat is None:
            raise Unknown("bad_link")
        return seat

    async def reissue(self, seat: str) -> str:
        """Give a link a new token. The old one stops working at once, open sockets included."""
        if self.world.find(Seat, seat):
            # The GM is about to hold a link to this player's secrets, and must not do so unnoticed.
            await self.submit(GM, {"type": AnnounceNewLink.type, "seat": seat})
        async with self._lock:
            raised = await asyncio.to_thread(keys.raise_generation, self.journal.database, self.id, seat)
            self.generations[seat] = raised
        self._dismiss_the_revoked()
        self._announce()
        return self.token(seat)

    def close(self) -> None:
        """The campaign has been deleted. Nobody stays, here or in another process."""
        self.closed = True
        self._dismiss_the_revoked()
        self._announce()

    def recent_events(self, seat: Seat, most: int) -> list[Json]:
        undone = {entry.action for entry in self._recent if is_undo(entry)}
        return last_events(reversed(self._recent), seat, undone, most)

    async def require_rate(self, seat: Seat, doing: str, per_minute: int) -> None:
        await require_rate(self.services.bus, f"{self.id}:{seat.key}:{doing}", per_minute)

    async def submit(self, seat: Seat, data: Json) -> Entry:
        await self.require_rate(seat, "commands", self.services.settings.commands_per_minute)
        command = self.world.system.registry.command(data)
        if seat.is_gm and (backdrop := getattr(command, "backdrop", None)):
            await self._wait_for_tiles(backdrop.picture)
        # A sender who hangs up must not leave an entry on disk that the world in memory lacks.
        return await asyncio.shield(self._submit(seat, command))

    async def _wait_for_tiles(self, picture: str) -> None:
        """Or a kill could leave a map with a picture that will never be there."""
        while (done := await asyncio.to_thread(self.assets.pyramids.progress, picture)) != 1:
            if done is None:
                raise Refusal("picture_lost", field="backdrop")
            await asyncio.sleep(TILES_POLL_SECONDS)

    async def refresh(self) -> None:
        """Learn what other processes have done: commands, reissued links, a deletion."""
        head = await asyncio.to_thread(self.journal.head)
        if head.deleted:
            self.closed = True
        if head.seq > self.world.seq:
            async with self._lock:
                await self._catch_up()
        reissued = head.reissues > sum(self.generations.values())
        if reissued:
            async with self._lock:
                self.generations = await asyncio.to_thread(keys.generations, self.journal.database, self.id)
        if reissued or head.deleted:
            self._dismiss_the_revoked()

    async def _submit(self, seat: Seat, command: Command) -> Entry:
        # Each seat queues by itself first, so that one who floods the table delays others by one command.
        async with self._queues[seat.key], self._lock:
            while True:
                try:
                    return await self._commit(seat, command)
                except (Refusal, Taken) as failure:
                    may_be_behind = isinstance(failure, Taken) or self.services.settings.is_shared
                    was_behind = may_be_behind and await self._catch_up()
                    if first := await self._first_outcome(seat, command):
                        return first
                    if not was_behind:
                        raise

    async def _commit(self, seat: Seat, command: Command) -> Entry:
        action = last_action(self.world) if isinstance(command, Undo) else None
        past = await asyncio.to_thread(self.journal.of_action, action) if action else []
        entry = decide(self.world, seat, command, self._random, past)
        appending = self.journal.appending(entry)
        self.services.allowance.spend(self.id, seat, len(appending.row["body"].encode()))
        await self.services.writer.write(appending)
        self._apply(entry)
        self._announce()
        if entry.seq % CHECKPOINT_EVERY == 0:
            asyncio.get_running_loop().run_in_executor(None, self._checkpoint, self.world.copy())
        return entry

    def _checkpoint(self, world: World) -> None:
        try:
            self.journal.checkpoint(world)
        except SQLAlchemyError as error:
            logger.warning(
                "No checkpoint for campaign %s, so it will open more slowly: %s", self.id, type(error)
            )

    async def _first_outcome(self, seat: Seat, command: Command) -> Entry | None:
        """A repeated id gets what the command did the first time."""
        first = await asyncio.to_thread(self.journal.with_id, command.id) if command.id else None
        if first and first.seat != seat.key:
            raise Refusal("id_taken", field="id")
        return first

    async def _catch_up(self) -> bool:
        missed = await asyncio.to_thread(self.journal.after, self.world.seq)
        for entry in missed:
            self._apply(entry)
        return bool(missed)

    def _apply(self, entry: Entry) -> None:
        advance(self.world, entry)
        self._recent.append(replace(entry, changes=()))
        if any(change.entity == Seat.entity for change in entry.changes):
            self._dismiss_the_revoked()
        self.subscribers.tell(lambda face: face.change(entry))

    def _dismiss_the_revoked(self) -> None:
        for subscriber in self.subscribers.subscribers():
            if not self.admits(subscriber.token):
                subscriber.dismiss()

    def _announce(self, **news: Any) -> None:
        self.services.bus.publish({"campaign": self.id, **news})

    @contextmanager
    def watching(self, view: Hashable, make_face: Callable[[], Feed], token: str) -> Iterator[Subscriber]:
        """Watchers with the same `view` share one face, and so one rendering."""
        seat, settings = claim_of(token).seat, self.services.settings
        most = settings.spectators_per_campaign if seat == SPECTATOR.key else settings.sockets_per_seat
        if self.presence.here[seat] >= most:
            raise TooMany("too_many_sockets", most=most)
        # Each distinct view is rendered at every change, at the whole table's expense.
        if self.subscribers.is_one_too_many(view, seat, settings.views_per_seat):
            raise TooMany("too_many_views", most=settings.views_per_seat)
        subscriber = self.subscribers.enter(view, make_face, token, seat)
        if not self.admits(token):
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
        """Tell watchers, in every process, of something that is not kept."""
        self._show(signal)
        self._announce(signal=signal)

    def hear(self, message: Json) -> None:
        """A signal, or who is present, from another process."""
        if "signal" in message:
            self._show(message["signal"])
        elif self.presence.heard(message["from"], message["present"]):
            self._presence_changed()

    def share_presence(self) -> None:
        self._announce(present=+self.presence.here)
        if self.presence.forget_the_silent():
            self._presence_changed()

    def _show(self, signal: Json) -> None:
        self.subscribers.tell(lambda face: face.signal(signal))

    def _presence_changed(self) -> None:
        def tell() -> None:
            self._presence_timer = None
            self.share_presence()
            self._show({"type": "presence"})

        if self._presence_timer is None:
            self._presence_timer = asyncio.get_running_loop().call_later(PRESENCE_DELAY, tell)
