"""Campaigns of a chosen size, written straight into a server's database, because playing them takes long."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

from app.engine.geometry.cells import CHUNK
from app.engine.kernel.reducer import advance, decide
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.kernel.world import Entity, World
from app.engine.model.card import Card
from app.engine.model.fog import Fog
from app.engine.model.party import Party
from app.engine.model.world_map import WorldMap, chunked, spot
from app.play.founding import found_world
from app.play.links import Claim, sign
from app.store.campaigns import create_campaign
from app.store.checkpoints import CHECKPOINT_EVERY
from app.store.database import opened
from app.store.journal import Journal, append_all
from app.store.keys import server_key
from app.systems import SYSTEMS
from tests.support.campaign import Campaign
from tests.support.server import Server


def demo(*, cards: int = 1, size: tuple[int, int] | None = None) -> World:
    """The d12 demo with so many times its cards, and its map repeated to fill a size, all explored."""
    world = found_world(SYSTEMS["d12"], "demo")
    copies = [card.but(key=f"{card.key}_{n}") for card in world.all(Card) for n in range(1, cards)]
    small = world.get(WorldMap, world.get(Party).map)
    large = small.but(width=size[0], height=size[1]) if size else small
    return World(world.system, [*world.entities(), *copies, large, *_tiled(world, small, large)])


def _tiled(world: World, small: WorldMap, large: WorldMap) -> Iterator[Entity]:
    spots = {cell: spot(world, small, cell) for cell in product(range(small.width), range(small.height))}
    rows = [
        [spots[x % small.width, y % small.height] for x in range(large.width)] for y in range(large.height)
    ]
    terrain = ["".join(found.terrain for found in row) for row in rows]
    barriers = ["".join("." if found.passable else "#" for found in row) for row in rows]
    regions = ["".join(found.region.mark for found in row) for row in rows]
    for ground in chunked(large, terrain, barriers, regions):
        yield ground
        yield Fog(key=ground.key, seen=("1" * CHUNK,) * CHUNK)


def write(data: Path, world: World, commands: int = 0) -> str:
    """Talk and changes of food, with checkpoints where a server takes them. Returns the campaign's id."""
    random = Random(0)
    with opened(data) as database:
        journal, batch = Journal(database, create_campaign(database, world), world.system), []
        for n in range(1, commands + 1):
            said = {"type": "say", "text": f"Line {n}"} if n % 2 else {"type": "set_food", "food": n % 500}
            entry = decide(world, GM, world.system.registry.command({**said, "id": str(n)}), random)
            advance(world, entry)
            batch.append(journal.appending(entry))
            if n % CHECKPOINT_EVERY == 0 or n == commands:
                if failure := next(filter(None, append_all(database, batch)), None):
                    raise failure
                batch.clear()
            if n % CHECKPOINT_EVERY == 0:
                journal.offer_checkpoint(world)
    return journal.campaign


class Written(Campaign):
    """A campaign that `write` made, to be played through the server like any other."""

    def __init__(self, server: Server, world: World, commands: int = 0) -> None:
        self.site, self.id = server, write(server.data, world, commands)
        with opened(server.data) as database:
            self._key = server_key(database)
        self.gm, self.spectator = self.token(GM.key), self.token(SPECTATOR.key)
        self.api = f"/api/v1/campaigns/{self.id}"

    def token(self, seat: str) -> str:
        return sign(self._key, Claim(self.id, seat), 0)

    def seat_players(self) -> list[str]:
        """One for each hero. Returns their tokens."""
        for hero in self.view()["characters"]:
            self.do("add_seat", name=hero.title(), character=hero)
        return [self.token(hero["owner"]) for hero in self.view()["characters"].values()]
