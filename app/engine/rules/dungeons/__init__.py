"""What heroes do with the things on a battle map, and what those do to them."""

from app.engine.kernel.registry import Feature
from app.engine.model.dungeon import DungeonRules
from app.engine.model.events.dungeons import EVENTS
from app.engine.rules.dungeons.lights import SetLight
from app.engine.rules.dungeons.locks import TryToOpen
from app.engine.rules.dungeons.searching import Search, SetFixture
from app.engine.rules.dungeons.stairs import TakeStairs
from app.engine.rules.dungeons.treading import Disarm, SpringTrap, follow_steps, read_out_rooms

FEATURE = Feature(
    "dungeons",
    events=EVENTS,
    entities=(DungeonRules,),
    commands=(SetLight, TryToOpen, Search, SetFixture, Disarm, TakeStairs),
    steps=(SpringTrap,),
    after_step=(follow_steps,),
    after_action=(read_out_rooms,),
)
