"""The campaigns of this server: creating them, opening them, and finding the one that a token is for."""

import asyncio
import hmac
import logging
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from sqlalchemy.exc import SQLAlchemyError

from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.values import Json
from app.engine.model.campaign import Campaign
from app.engine.rules.seats.commands import AddSeat
from app.play.allowance import Allowance
from app.play.batch_writer import BatchWriter
from app.play.bus import Bus, LocalBus
from app.play.founding import USUAL, Setup, Start, found_world
from app.play.links import INVITE, Unknown, claim_of, sign
from app.play.owner import Owner
from app.play.rates import require_rate
from app.play.room import Room
from app.play.services import Services
from app.settings import Settings
from app.store import campaigns, keys
from app.store.database import open_database
from app.store.errors import StorageError
from app.store.journal import Journal
from app.systems import SYSTEMS

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0


def _bus(settings: Settings) -> Bus:
    if settings.redis_url is None:
        return LocalBus()
    # Imported only here, because it needs the `cluster` extra.
    from app.play.redis_bus import RedisBus

    return RedisBus(settings.redis_url)


class Lobby:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = open_database(settings.data, settings.database_url)
        self.services = Services(
            settings,
            keys.server_key(self.database),
            BatchWriter(self.database),
            _bus(settings),
            Allowance(settings),
        )
        self.owner = Owner(self.database)
        # The owner's address for links. It ends with the run, since a quick tunnel's is new each time.
        self.pasted_url: str | None = None
        # A room lives while it is in use or a request still holds it, so a campaign never has two.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._last_used: dict[Room, float] = {}
        self._opening = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def public_url(self) -> str:
        """Empty if there is none."""
        return self.settings.public_url or self.pasted_url or ""

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        self._start(self.services.bus.listen(self._hear))
        self._start(self._poll())
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            await self.services.writer.close()
            self.database.dispose()

    def new_owner_token(self, *, revoke_others: bool = False) -> str:
        return keys.new_owner_token(self.database, revoke_others=revoke_others)

    async def is_owner(self, token: str | None) -> bool:
        return token is not None and await asyncio.to_thread(self.owner.has, token)

    async def campaigns(self) -> list[campaigns.Listed]:
        return await asyncio.to_thread(campaigns.list_campaigns, self.database)

    async def create(
        self, system: str, start: Start, name: str | None, submission: str | None = None, setup: Setup = USUAL
    ) -> Room:
        if system not in SYSTEMS:
            raise Invalid("no_system", field="system", systems=list(SYSTEMS))
        await require_rate(self.services.bus, "campaigns", self.settings.campaigns_per_minute)
        world = await asyncio.to_thread(found_world, SYSTEMS[system], start, name, setup)
        origin = campaigns.Origin(submission)
        return await self.room(
            await asyncio.to_thread(campaigns.create_campaign, self.database, world, origin)
        )

    async def room(self, campaign: str) -> Room:
        room = self._rooms.get(campaign)
        if room and self.settings.is_shared:
            await room.refresh()
        if room is None or room.links.closed:
            async with self._opening:
                room = self._rooms.get(campaign)
                if room is None or room.links.closed:
                    room = self._rooms[campaign] = await asyncio.to_thread(self._open, campaign)
        self._last_used[room] = time.monotonic()
        return room

    def close_room(self, campaign: str) -> None:
        """After the campaign was deleted."""
        if room := self._rooms.get(campaign):
            room.close()

    def _open(self, campaign: str) -> Room:
        system = campaigns.system_of(self.database, campaign) if campaign.isalnum() else None
        if system is None:
            raise Unknown("bad_link")
        return Room(Journal(self.database, campaign, SYSTEMS[system]), self.services)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _hear(self, message: Json) -> None:
        room = self._rooms.get(message["campaign"])
        if room and ("signal" in message or "present" in message):
            room.broadcast.hear(message)
        elif room and room.broadcast.presence.here.total():
            self._start(self._refresh(room))

    async def _refresh(self, room: Room) -> None:
        try:
            await room.refresh()
        except (SQLAlchemyError, StorageError) as error:
            # The database is away, or a newer process has written. The poll must go on for the other rooms.
            logger.warning("Campaign %s could not be read: %s", room.id, type(error).__name__)

    async def _poll(self) -> None:
        """The backstop for whatever the bus did not bring, and the way out for idle rooms."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await self.check_rooms()

    async def check_rooms(self) -> None:
        now = time.monotonic()
        for room in list(self._last_used):
            if room.broadcast.presence.here.total():
                self._last_used[room] = now
                if self.settings.is_shared:
                    room.broadcast.share_presence()
                    await self._refresh(room)
            elif now - self._last_used[room] >= self.settings.idle_seconds:
                del self._last_used[room]

    def open_rooms(self) -> list[str]:
        return list(self._rooms)

    async def admit(self, token: str | None) -> tuple[Room, str]:
        """The room and the seat's key that a token is good for."""
        claim = claim_of(token)
        if claim.campaign not in self._rooms:
            # Opening a campaign is costly, and its id alone is no secret.
            generations = await asyncio.to_thread(keys.generations, self.database, claim.campaign)
            expected = sign(self.services.server_key, claim, generations.get(claim.seat, 0))
            if not hmac.compare_digest(token or "", expected):
                raise Unknown("bad_link")
        room = await self.room(claim.campaign)
        if not room.links.admits(token or ""):
            raise Unknown("bad_link")
        return room, claim.seat

    async def invited_to(self, invite: str) -> Room:
        room, seat = await self.admit(invite)
        if seat != INVITE:
            raise Unknown("bad_link")
        return room

    async def join(
        self, invite: str, name: str, character: str | None = None, submission: str | None = None
    ) -> tuple[Room, Seat]:
        """The same `submission` again gives the same seat, until a link is reissued or the seat removed."""
        room = await self.invited_to(invite)
        await room.require_rate(GM, "joins", self.settings.joins_per_minute)
        if room.world.get(Campaign).closed_to_new_seats:
            raise Refusal("table_closed")
        once = submission and f"{submission}.{sum(room.links.generations.values())}"
        entry = await room.submit(
            GM, {"type": AddSeat.type, "name": name, "character": character, "id": once}
        )
        seat = next(change.after for change in entry.changes if isinstance(change.after, Seat))
        if room.world.find(Seat, seat.key) is None:
            raise Unknown("bad_link")
        return room, seat
