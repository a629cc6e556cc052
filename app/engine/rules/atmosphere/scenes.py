"""Where a sound can be attached, and which one is heard now.

What is heard is worked out from where the party is and never stored, so it follows any move and any undo.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.engine.kernel.text import Text
from app.engine.kernel.world import State
from app.engine.model.atmosphere import Channel, Cue, Sound, cue_key
from app.engine.model.battle_map import BattleMap
from app.engine.model.fight import Exploration, Fight
from app.engine.model.party import Party, party_spot, site_here
from app.engine.model.world_map import Place, maps_in_use, region_key
from app.engine.rules.visibility.places import is_place_known

ANY_FIGHT = "fight"
# What the GM plays by hand: over the sound of a fight until that ends, or over that of any place.
BY_HAND_IN_FIGHT, BY_HAND = "hand/fight", "hand"


class Scene(NamedTuple):
    kind: Literal["fight", "battle_map", "place", "region", "map"]
    # With its kind, this makes the scene's key.
    path: str = ""
    name: Text = ""
    # The name of the world map that it lies on.
    within: Text = ""

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.path}" if self.path else self.kind


class Heard(NamedTuple):
    scene: str
    # None where the GM has asked for silence.
    sound: Sound | None

    @property
    def is_by_hand(self) -> bool:
        return self.scene in (BY_HAND, BY_HAND_IN_FIGHT)


def scenes(state: State) -> Iterator[Scene]:
    """All that a sound can be attached to."""
    prepared = [(it.key, it.name) for it in state.all(BattleMap) if it.name]
    maps = {it.key: it for it in maps_in_use(state)}
    yield Scene("fight")
    yield from (Scene("fight", key, name) for key, name in prepared)
    yield from (Scene("battle_map", key, name) for key, name in prepared)
    for place in state.all(Place):
        if place.style == "site" and place.map in maps:
            yield Scene("place", place.key, place.name, maps[place.map].name)
    for key, world_map in maps.items():
        yield from (
            Scene("region", region_key(key, it.mark), it.name, world_map.name) for it in world_map.regions
        )
    yield from (Scene("map", key, it.name) for key, it in maps.items())


def present_scenes(state: State) -> Iterator[str]:
    """The keys of those that the party is in, the narrowest first."""
    party = state.get(Party)
    if fight := state.find(Fight):
        yield from (BY_HAND_IN_FIGHT, f"fight/{fight.field}", ANY_FIGHT)
    yield BY_HAND
    if visit := fight or state.find(Exploration):
        yield f"battle_map/{visit.field}"
    if (place := site_here(state)) and is_place_known(state, place):
        yield f"place/{place.key}"
    yield f"region/{region_key(party.map, party_spot(state).region.mark)}"
    yield f"map/{party.map}"


def layers(state: State, channel: Channel) -> Iterator[Heard]:
    """Each present scene that has a cue. The first is heard, and covers the rest."""
    # Most campaigns have none, and their views need not follow the party for it.
    if not state.by_key(Cue.entity):
        return
    for scene in present_scenes(state):
        cue = state.find(Cue, cue_key(channel, scene))
        if cue is None or (cue.fight is not None and cue.fight != state.get(Fight).started):
            continue
        sound = state.find(Sound, cue.sound or "")
        # A sound whose adding was taken back leaves its cues behind, for when it is redone.
        if sound or cue.sound is None:
            yield Heard(scene, sound)


def heard(state: State, channel: Channel) -> Heard | None:
    return next(layers(state, channel), None)


def attached_here(state: State, channel: Channel) -> Heard | None:
    """What would be heard if the GM had chosen nothing by hand."""
    return next((it for it in layers(state, channel) if not it.is_by_hand), None)
