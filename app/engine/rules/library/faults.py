"""What a model alone cannot tell is wrong with a thing. A table's dead links are only warned of."""

from collections.abc import Iterator

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.encounter_table import Table
from app.engine.model.kit import Kit
from app.engine.model.monster import Monster
from app.engine.model.shapes import plain_values
from app.engine.model.stat import Stat, stats_of
from app.engine.model.system import system_of
from app.engine.rules.characters.carrying import outfitted
from app.engine.rules.characters.naming import bad_names, refused
from app.engine.rules.characters.stats import require_stat
from app.engine.rules.library.stat_faults import stat_faults


def faults(state: State, thing: Entity) -> list[Invalid]:
    """All that is wrong with a thing. Each refusal names its field by its path in the thing."""
    if getattr(thing, "retired", False) and not isinstance(thing, Card):
        return list(stat_faults(state, thing)) if isinstance(thing, Stat) else []
    found = [*bad_names(state, thing), *_bad_qualities(state, thing)]
    if isinstance(thing, Card):
        found += _card_faults(state, thing)
    elif isinstance(thing, Table):
        backwards = (place for place, row in enumerate(thing.rows) if row.low > row.high)
        found += (Invalid("row_runs_backwards", field=f"rows.{place}.high") for place in backwards)
    elif isinstance(thing, Monster | Kit):
        found += _pattern_faults(state, thing)
    elif isinstance(thing, Stat):
        found += stat_faults(state, thing)
    return found


def _bad_qualities(state: State, thing: Entity) -> Iterator[Invalid]:
    """Wares, loot and rewards each give a quality beside their card."""
    values = {path: value for path, _, value in plain_values(thing)}
    for path in (path for path in values if path.endswith(".quality")):
        if card := state.find(Card, values.get(path.removesuffix("quality") + "card", "")):
            yield from refused(path, card.require_quality, state, values[path])


def require_faultless(state: State, thing: Entity) -> None:
    if found := faults(state, thing):
        raise found[0]


def _card_faults(state: State, card: Card) -> Iterator[Invalid]:
    if card.key in system_of(state).hints.limbs:
        for field, value in {"type": "weapon", "hands": 0, "retired": False}.items():
            if getattr(card, field) != value:
                yield Invalid("limb_stays", field=field, name=card.name)
    if card.slot and (card.hands or card.type == "ability"):
        yield Invalid("cannot_be_worn", field="slot")
    if card.type == "ability" and card.hands:
        yield Invalid("ability_is_no_thing", field="hands", name=card.name)
    if card.type == "shield" and not card.hands:
        yield Invalid("shield_needs_a_hand", field="hands")
    if card.type == "armour" and not card.slot:
        yield Invalid("armour_needs_a_slot", field="slot")


def _pattern_faults(state: State, pattern: Monster | Kit) -> Iterator[Invalid]:
    """A monster and a kit are both patterns that characters are made from."""
    for name, value in pattern.stats.items():
        if name in stats_of(state) or not state.find(Stat, name):
            yield from refused(f"stats.{name}", require_stat, state, name, value, "stats")
    equip = [key for key in pattern.equip if state.find(Card, key)]
    yield from refused("equip", outfitted, state, Character(created=0, hp=0), equip, ())
