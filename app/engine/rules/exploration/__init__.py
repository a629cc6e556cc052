"""Being on a battle map: its doors, its waiting monsters, and who stands where."""

from app.engine.kernel.registry import Feature
from app.engine.model.battle_map import FoundDoors, MapProgress
from app.engine.model.events.exploration import EVENTS
from app.engine.model.fight import Exploration, Figure
from app.engine.rules.exploration.doors import SetDoor
from app.engine.rules.exploration.placing import make_room
from app.engine.rules.exploration.visits import LeaveBattleMap, OpenBattleMap

FEATURE = Feature(
    "exploration",
    events=EVENTS,
    entities=(Exploration, Figure, MapProgress, FoundDoors),
    commands=(SetDoor, OpenBattleMap, LeaveBattleMap),
    after_merge=(make_room,),
)
