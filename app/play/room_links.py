"""One campaign's links: making them, telling a good one from a revoked one, and revoking."""

import asyncio
import hmac
from functools import lru_cache

from sqlalchemy import Engine

from app.engine.kernel.journal import Entry
from app.engine.kernel.seats import GM, SPECTATOR, Seat
from app.engine.kernel.world import World
from app.engine.rules.seats.commands import AddSeat
from app.play.links import Claim, Unknown, claim_of, sign
from app.store import keys

# Every request is checked, and one with a body twice.
_signed = lru_cache(maxsize=4096)(sign)


class RoomLinks:
    def __init__(self, database: Engine, campaign: str, server_key: bytes, world: World) -> None:
        """Reads the database."""
        self._database, self._campaign, self._server_key, self._world = database, campaign, server_key, world
        self.generations = keys.generations(database, campaign)
        # The campaign has been deleted.
        self.closed = False

    def token(self, seat: str) -> str:
        return _signed(self._server_key, Claim(self._campaign, seat), self.generations.get(seat, 0))

    def admits(self, token: str) -> bool:
        seat = claim_of(token).seat
        # Players' keys begin with "p". No other link has a seat in the world.
        was_removed = seat.startswith("p") and self._world.find(Seat, seat) is None
        return hmac.compare_digest(token, self.token(seat)) and not (was_removed or self.closed)

    def seat(self, key: str) -> Seat:
        seat = {GM.key: GM, SPECTATOR.key: SPECTATOR}.get(key) or self._world.find(Seat, key)
        if seat is None:
            raise Unknown("bad_link")
        return seat

    async def revoke(self, seat: str) -> None:
        self.generations[seat] = await asyncio.to_thread(
            keys.raise_generation, self._database, self._campaign, seat
        )

    async def revoke_for_restored_seats(self, entry: Entry) -> None:
        """Before the entry is written. The link of a seat that was removed never works again."""
        for change in entry.changes if entry.command["type"] != AddSeat.type else ():
            if change.entity == Seat.entity and change.before is None:
                await self.revoke(change.key)

    async def reload(self) -> None:
        self.generations = await asyncio.to_thread(keys.generations, self._database, self._campaign)
