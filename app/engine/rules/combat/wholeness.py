"""What must hold of a fight, and of a battle map that the party is on, after a revert."""

from collections.abc import Iterator
from typing import cast

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.kernel.registry import Check, Fault
from app.engine.kernel.world import State
from app.engine.model.battle_map import BattleMap
from app.engine.model.character import Character, Profile
from app.engine.model.deleted import last_name
from app.engine.model.fight import Exploration, Fight, Fighter, Figure


def _faults(state: State) -> Iterator[Fault]:
    fight, pieces = state.find(Fight), [*state.all(Fighter), *state.all(Figure)]
    scene = fight or state.find(Exploration)
    field = state.find(BattleMap, scene.field) if scene else None
    order, fighters = set(fight.order if fight else ()), state.by_key(Fighter.entity).keys()
    if (
        (field is None and (scene or pieces))
        or order != fighters
        or (fight and fight.turn not in (None, *order))
    ):
        yield Fault("needed_in_play", "", "")
        return
    taken: set[Cell] = set()
    for piece in cast("list[Fighter | Figure]", pieces):
        character = state.find(Character, piece.key)
        if character is None or (isinstance(piece, Figure) and piece.key in fighters):
            yield Fault("needed_in_play", piece.key, "")
            continue
        cells = Footprint(piece.cell, character.size).cells
        if (field and not field.holds(piece.cell)) or (character.alive and not taken.isdisjoint(cells)):
            yield Fault("no_room_for", piece.key, last_name(state, Profile.entity, piece.key))
        elif character.alive:
            taken.update(cells)


FIGHT_IS_WHOLE = Check(
    tuple(kind.entity for kind in (Fight, Fighter, Figure, Exploration, Character, BattleMap)), _faults
)
