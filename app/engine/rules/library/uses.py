"""What names a thing by its key: a row its monster, a place its vendor, a region its table."""

from collections.abc import Iterator
from typing import NamedTuple

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.world import Entity, State
from app.engine.model.battle_map import BattleMap, doors_of, prepared_maps
from app.engine.model.deleted import Deleted
from app.engine.model.fixtures import Fixture
from app.engine.model.shapes import plain_values
from app.engine.model.world_map import maps_in_use
from app.engine.rules.characters.naming import cards_named
from app.engine.rules.library.things import title_of

# The kinds of entity that name others, and the kind that each such field names. `cards_named` has the rest.
USERS = (
    "table",
    "place",
    "field",
    "trap",
    "chest",
    "stairs",
    "monster",
    "vendor",
    "recipe",
    "kit",
    "quest",
    "card",
    "talent",
    "trigger",
    "ruling",
)
FIELDS = {
    "monster": "monster",
    "vendor": "vendor",
    "other_vendors": "vendor",
    "table": "table",
    "encounter": "table",
    "battle_map": "field",
}


Use = TypedDict("Use", {"as": str, "name": Text})


class Link(NamedTuple):
    kind: str
    key: str
    # The kind of entity that holds it or, for a region, what it has the table for.
    user: str
    name: Text

    def shown(self) -> Use:
        return {"as": self.user, "name": self.name}


def shown_as(state: State, user: Entity) -> Entity:
    """A trap or a chest may have no name, so the GM is pointed to its map."""
    return (state.find(BattleMap, user.map_key) or user) if isinstance(user, Fixture) else user


def links(state: State) -> Iterator[Link]:
    maps = {world_map.key: world_map for world_map in maps_in_use(state)}
    for region in (region for world_map in maps.values() for region in world_map.regions):
        yield from (Link("table", key, encounter, region.name) for encounter, key in region.tables.items())
    for field in prepared_maps(state):
        keys = dict.fromkeys(door.card for door in doors_of(state, field) if door.card)
        yield from (Link("card", key, field.entity, title_of(state, field)) for key in keys)
    fields = {**FIELDS, **dict.fromkeys(cards_named(state), "card")}
    for kind in USERS:
        for _, user in sorted(state.by_key(kind).items()):
            if kind == "place" and getattr(user, "map", None) not in maps:
                continue
            named = dict.fromkeys(
                (fields[name], key) for _, name, key in plain_values(user) if name in fields
            )
            holder = shown_as(state, user)
            yield from (Link(*link, holder.entity, title_of(state, holder)) for link in named)


def uses(state: State, kind: str, key: str) -> list[Use]:
    return [it.shown() for it in links(state) if (it.kind, it.key) == (kind, key)]


def reserved_keys(state: State) -> set[str]:
    """Keys that were deleted or are linked to. A new thing with one would take over the old links."""
    return {key.partition("/")[2] for key in state.by_key(Deleted.entity)} | {it.key for it in links(state)}
