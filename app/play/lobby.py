"""The campaigns of this server: creating them, opening them, and finding the one that a token is for."""

import asyncio

from app.engine.refusal import Invalid
from app.engine.seating import AddSeat
from app.engine.seats import GM, Seat
from app.play.founding import Start, found_world
from app.play.links import INVITE, Unknown, claim_of
from app.play.room import Room
from app.settings import Settings
from app.store import campaigns, keys
from app.store.assets import Assets
from app.store.database import open_database
from app.store.journal import Journal
from app.systems import SYSTEMS


class Lobby:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = open_database(settings.data, settings.database_url)
        self._server_key = keys.server_key(self.database)
        self._rooms: dict[str, Room] = {}
        self._opening = asyncio.Lock()

    def close(self) -> None:
        self.database.dispose()

    def new_owner_token(self, *, revoke_others: bool = False) -> str:
        return keys.new_owner_token(self.database, revoke_others=revoke_others)

    async def is_owner(self, token: str | None) -> bool:
        return token is not None and await asyncio.to_thread(keys.is_owner_token, self.database, token)

    async def campaigns(self) -> list[campaigns.Listed]:
        return await asyncio.to_thread(campaigns.list_campaigns, self.database)

    async def create(self, system: str, start: Start, name: str | None) -> Room:
        if system not in SYSTEMS:
            raise Invalid("no_system", field="system", systems=list(SYSTEMS))
        world = await asyncio.to_thread(found_world, SYSTEMS[system], start, name)
        return await self.room(await asyncio.to_thread(campaigns.create_campaign, self.database, world))

    async def room(self, campaign: str) -> Room:
        if campaign not in self._rooms:
            async with self._opening:
                if campaign not in self._rooms:
                    self._rooms[campaign] = await asyncio.to_thread(self._open, campaign)
        return self._rooms[campaign]

    def _open(self, campaign: str) -> Room:
        system = campaigns.system_of(self.database, campaign) if campaign.isalnum() else None
        if system is None:
            raise Unknown("bad_link")
        journal = Journal(self.database, campaign, SYSTEMS[system])
        return Room(journal, Assets(self.settings.data, campaign), self._server_key)

    async def admit(self, token: str | None) -> tuple[Room, str]:
        """The room and the seat's key that a token is good for."""
        claim = claim_of(token)
        room = await self.room(claim.campaign)
        if not room.admits(token or ""):
            raise Unknown("bad_link")
        return room, claim.seat

    async def invited_to(self, invite: str) -> Room:
        room, seat = await self.admit(invite)
        if seat != INVITE:
            raise Unknown("bad_link")
        return room

    async def join(self, invite: str, name: str, character: str | None = None) -> tuple[Room, Seat]:
        room = await self.invited_to(invite)
        entry = await room.submit(GM, {"type": AddSeat.type, "name": name, "character": character})
        return room, next(change.after for change in entry.changes if isinstance(change.after, Seat))
