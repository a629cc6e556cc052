"""One open campaign: its world in memory, and the way that a command changes it."""

import asyncio
import logging
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from random import SystemRandom

from sqlalchemy.exc import SQLAlchemyError

from app.engine.kernel.command import Action, Command
from app.engine.kernel.journal import Entry
from app.engine.kernel.reducer import advance, decide
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import GM, SPECTATOR, Seat
from app.engine.kernel.values import Json
from app.engine.kernel.world import World
from app.engine.model.battle_map import is_in_an_open_fight
from app.engine.model.character import Character
from app.engine.rules.seats.commands import AnnounceNewLink
from app.play.broadcast import Broadcast
from app.play.locking import CampaignLock, DiceWithDeadline, PastDeadline, in_thread
from app.play.log import recent_events
from app.play.rates import require_rate
from app.play.room_links import RoomLinks
from app.play.services import Services
from app.play.sound_files import require_files_of_restored_sounds
from app.store.assets import Assets
from app.store.checkpoints import CHECKPOINT_EVERY
from app.store.journal import Appending, Journal, Taken

logger = logging.getLogger(__name__)

RECENT_ENTRIES = 300
TILES_POLL_SECONDS = 0.1
MOST_IN_A_SMALL_FIGHT = 30


def _is_a_small_fight(world: World) -> bool:
    """Only there is an action begun on the loop.

    The deadline is checked at each die. Elsewhere an action may take long and roll none, as when it brings a
    large map into view or goes through a crowd.
    """
    return is_in_an_open_fight(world) and len(world.by_key(Character.entity)) <= MOST_IN_A_SMALL_FIGHT


class Room:
    def __init__(self, journal: Journal, services: Services) -> None:
        """Reads the database, so it is made away from the event loop."""
        self.id = journal.campaign
        self.journal = journal
        self.services = services
        self.assets = Assets(services.settings.data, self.id)
        self.world = journal.world()
        self.links = RoomLinks(journal.database, self.id, services.server_key, self.world)
        self.lock = CampaignLock()
        self.broadcast = Broadcast(self.id, self.links, services, self.lock)
        self._recent = deque(journal.told_before(self.world.seq + 1, RECENT_ENTRIES), RECENT_ENTRIES)
        self._random = SystemRandom()

    async def reissue(self, seat: str) -> str:
        """Give a link a new token. The old one stops working at once, open sockets included."""
        if self.world.find(Seat, seat):
            # The GM is about to hold a link to this player's secrets, and must not do so unnoticed.
            await self.submit(GM, {"type": AnnounceNewLink.type, "seat": seat})
        async with self.lock.held():
            await self.links.revoke(seat)
        self.broadcast.dismiss_the_revoked()
        self.broadcast.announce()
        return self.links.token(seat)

    def close(self) -> None:
        """The campaign has been deleted. Nobody stays, here or in another process."""
        self.links.closed = True
        self.broadcast.dismiss_the_revoked()
        self.broadcast.announce()

    def recent_events(self, seat: Seat, most: int) -> list[Json]:
        return recent_events(reversed(self._recent), seat, most)

    def events_before(self, seq: int, seat: Seat, most: int, back_to: Collection[str]) -> list[Json]:
        earlier = (entry for entry in reversed(self._recent) if entry.seq < seq)
        return recent_events(earlier, seat, most, back_to)

    def told_of_reverted(self, seq: int) -> list[Json]:
        """What everyone was told of the entries that this one reverts, as far as those are recent."""
        recent = {entry.seq: entry for entry in tuple(self._recent)}
        reverted = sorted(recent.keys() & recent[seq].reverts) if seq in recent else []
        told = (event for it in reverted for event in recent[it].told_to(SPECTATOR))
        return [event for event in told if not event.get("private") and not recent[event["seq"]].reverts]

    async def require_rate(self, seat: Seat, doing: str, per_minute: int) -> None:
        await require_rate(self.services.bus, f"{self.id}:{seat.key}:{doing}", per_minute)

    async def submit(self, seat: Seat, data: Json) -> Entry:
        await self.require_rate(seat, "commands", self.services.settings.commands_per_minute)
        # Before taking the lock, so that the table does not wait for the picture too.
        if seat.is_gm and data.get("backdrop"):
            await self._wait_for_tiles(await self._parsed(data))
        # A sender who hangs up must not leave an entry on disk that the world in memory lacks.
        return await asyncio.shield(self._submit(seat, data))

    async def _parsed(self, data: Json) -> Command:
        """A nested edit is checked in a thread, since it may bring tens of thousands of walls or cells."""
        registry = self.world.system.registry
        is_flat = not any(isinstance(value, list | tuple | dict) for value in data.values())
        if is_flat or issubclass(registry.commands.get(str(data.get("type")), Action), Action):
            return registry.command(data)
        return await in_thread(lambda: registry.command(data))

    async def _wait_for_tiles(self, command: Command) -> None:
        """If the server died while cutting them, a map already saved would have no picture for good."""
        backdrop, progress = getattr(command, "backdrop", None), self.assets.pyramids.progress
        while backdrop and (done := await asyncio.to_thread(progress, backdrop.picture)) != 1:
            if done is None:
                raise Refusal("picture_lost", field="backdrop")
            await asyncio.sleep(TILES_POLL_SECONDS)

    async def refresh(self) -> None:
        """Learn what other processes have done: commands, reissued links, a deletion."""
        head = await asyncio.to_thread(self.journal.head)
        if head.deleted:
            self.links.closed = True
        reissued = head.reissues > sum(self.links.generations.values())
        if reissued or head.seq > self.world.seq:
            async with self.lock.held():
                await self._catch_up()
                if reissued:
                    await self.links.reload()
        if reissued or head.deleted:
            self.broadcast.dismiss_the_revoked()

    async def _submit(self, seat: Seat, data: Json) -> Entry:
        async with self.lock.held_for(seat.key):
            command = await self._parsed(data)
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
        entry, appending, is_slow = await self._decide(seat, command)
        require_files_of_restored_sounds(entry, self.assets)
        self.services.allowance.spend(self.id, seat, len(appending.row["body"].encode()))
        await self.links.revoke_for_restored_seats(entry)
        await self.services.writer.write(appending)
        await self._apply(entry, is_slow)
        self.broadcast.announce()
        if entry.seq % CHECKPOINT_EVERY == 0:
            asyncio.get_running_loop().run_in_executor(None, self._checkpoint, self.world.copy())
        return entry

    async def _decide(self, seat: Seat, command: Command) -> tuple[Entry, Appending, bool]:
        """On the loop if it is quick, as most of play is. The last value says that it took a thread."""
        dice = DiceWithDeadline(self._random)

        def decided() -> tuple[Entry, Appending]:
            entry = decide(self.world, seat, command, dice, self.journal)
            return entry, self.journal.appending(entry)

        if isinstance(command, Action) and _is_a_small_fight(self.world):
            with suppress(PastDeadline):
                return *decided(), False
        dice.start_again()
        return *await in_thread(decided), True

    def _checkpoint(self, world: World) -> None:
        try:
            self.journal.offer_checkpoint(world)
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
        if any(change.entity == Seat.entity for entry in missed for change in entry.changes):
            # A seat may be coming back, and its old link must not.
            await self.links.reload()
        for entry in missed:
            await self._apply(entry, is_slow=True)
        return bool(missed)

    async def _apply(self, entry: Entry, is_slow: bool) -> None:
        advance(self.world, entry)
        self._recent.append(replace(entry, changes=()))
        await self.broadcast.tell(entry, is_slow)
