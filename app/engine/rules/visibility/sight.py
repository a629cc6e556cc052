"""What the party sees on the battle map now, and what it remembers. The heroes share their eyes."""

from typing import cast

from app.engine.geometry.footprints import Footprint
from app.engine.geometry.layout import NO_DOORS, Doors, Layout
from app.engine.geometry.sight import Mask
from app.engine.geometry.walls import Segment
from app.engine.kernel.world import Draft, State
from app.engine.model.battle_map import BattleMap, Walls, current_map, doors_of, progress_on_map, walls_of
from app.engine.model.character import Character
from app.engine.model.fight import Fighter, Figure, footprint_of, piece_of


def layout_of(state: State) -> Layout:
    """Of the battle map that the party is on."""
    key = current_map(state).key

    def built(state: State) -> Layout:
        battle_map = state.get(BattleMap, key)
        return Layout(battle_map, walls_of(state, battle_map))

    return state.kept(("layout", key), (BattleMap, Walls), built)


def doors_by_key(state: State) -> dict[str, Segment]:
    """Of the battle map that the party is on."""
    key = current_map(state).key

    def built(state: State) -> dict[str, Segment]:
        return {door.key: door.ends for door in doors_of(state, state.get(BattleMap, key))}

    return state.kept(("doors", key), (BattleMap, Walls), built)


def door_keys(state: State, doors: Doors) -> tuple[str, ...]:
    return tuple(sorted(key for key, ends in doors_by_key(state).items() if ends in doors))


def _doors(state: State, keys: tuple[str, ...]) -> Doors:
    """Without those that have been erased."""
    return frozenset(filter(None, map(doors_by_key(state).get, keys))) if keys else NO_DOORS


def open_doors(state: State) -> Doors:
    return _doors(state, progress_on_map(state).open_doors)


def party_sight(state: State) -> Mask:
    layout = layout_of(state)
    if not layout.hides:
        return layout.everything
    seen, doors = 0, open_doors(state)
    for key, piece in (*state.by_key(Fighter.entity).items(), *state.by_key(Figure.entity).items()):
        character = state.find(Character, key)
        if character and character.alive and character.side == "party":
            seen |= layout.sight_from(Footprint(cast(Figure, piece).cell, character.size), doors)
    return seen


def is_in_sight(state: State, character: Character) -> bool:
    if piece_of(state, character.key) is None:
        return False
    layout = layout_of(state)
    return not layout.hides or bool(party_sight(state) & layout.mask(footprint_of(state, character)))


def known_cells(state: State) -> Mask:
    layout, sight = layout_of(state), party_sight(state)
    if not layout.hides:
        return sight
    progress = progress_on_map(state)
    return sight | (int(progress.seen, 16) if progress.size == (layout.width, layout.height) else 0)


def doors_thought_open(state: State, sight: Mask) -> Doors:
    """Those in sight as they are, and the rest as they were last seen."""
    progress, watched = progress_on_map(state), frozenset(layout_of(state).doors_in(sight))
    return (_doors(state, progress.left_open) - watched) | (open_doors(state) & watched)


def remember(draft: Draft, glimpsed: Mask = 0) -> None:
    """Keep what the party sees now, and what it has `glimpsed` on its way here."""
    layout = layout_of(draft)
    if layout.hides:
        left_open = door_keys(draft, doors_thought_open(draft, party_sight(draft) | glimpsed))
        seen, size = f"{known_cells(draft) | glimpsed:x}", (layout.width, layout.height)
        draft.put(progress_on_map(draft).but(seen=seen, size=size, left_open=left_open))
