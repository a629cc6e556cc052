"""What must hold of the GM's battle maps after a revert."""

from collections.abc import Iterator

from app.engine.kernel.registry import Check, Fault
from app.engine.kernel.world import State
from app.engine.model.battle_map import BattleMap, MapProgress, Walls
from app.engine.model.fixtures import FIXTURES
from app.engine.rules.battle_maps.editing import cells_in_use, walls_fit


def _faults(state: State) -> Iterator[Fault]:
    for field in state.all(BattleMap):
        cells = cells_in_use(state, field)
        if not (all(map(field.holds, cells)) and walls_fit(state, field)):
            yield Fault("would_not_fit", field.key, field.name or "")
    for key in (key for kind in (Walls.entity, MapProgress.entity, *FIXTURES) for key in state.by_key(kind)):
        if state.find(BattleMap, key.partition("/")[0]) is None:
            yield Fault("map_was_worked_on", key, "")


BATTLE_MAPS_ARE_WHOLE = Check((BattleMap.entity, Walls.entity, *FIXTURES), _faults)
