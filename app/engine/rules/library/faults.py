"""What a model alone cannot tell is wrong with a thing. A table's dead links are only warned of."""

from collections.abc import Callable, Iterator

from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.encounter_table import Table
from app.engine.model.kit import Kit
from app.engine.model.monster import Monster
from app.engine.model.system import sheets_of, system_of
from app.engine.rules.characters.carrying import outfitted
from app.engine.rules.characters.roster import require_stat, require_talent
from app.engine.rules.library.things import leaves

# The fields that hold keys of cards that are things, which is any but an ability.
NAMES_GOODS = ("card", "equip", "pack")


def cards_named(state: State) -> dict[str, str | None]:
    """Each field that holds keys of cards, with the type that it wants."""
    return {**dict.fromkeys(NAMES_GOODS), "abilities": "ability", **system_of(state).hints.names_cards}


def faults(state: State, thing: Entity) -> list[Invalid]:
    """Each names its field by its path in the thing."""
    found = [*_bad_names(state, thing), *_bad_qualities(state, thing)]
    if isinstance(thing, Card):
        found += _card_faults(state, thing)
    elif isinstance(thing, Table):
        backwards = (place for place, row in enumerate(thing.rows) if row.low > row.high)
        found += (Invalid("row_runs_backwards", field=f"rows.{place}.high") for place in backwards)
    elif isinstance(thing, Monster | Kit):
        found += _monster_faults(state, thing)
    return found


def _refused(field: str, require: Callable[..., object], *arguments: object) -> Iterator[Invalid]:
    try:
        require(*arguments)
    except Refusal as refusal:
        yield Invalid(refusal.code, field=field, **refusal.values)


def _bad_names(state: State, thing: Entity) -> Iterator[Invalid]:
    stats, wanted = sheets_of(state).stats(state), cards_named(state)
    for path, name, value in leaves(thing):
        if name == "stat" and value not in stats:
            yield Invalid("no_stat", field=path, name=value)
        elif name == "bonuses":
            yield from (Invalid("no_stat", field=f"{path}.{it}", name=it) for it in value if it not in stats)
        elif name == "talents":
            yield from _refused(path, require_talent, state, value, path)
        elif name in wanted and not isinstance(thing, Table):
            yield from _refused(path, _require_card, state, value, wanted[name])


def _bad_qualities(state: State, thing: Entity) -> Iterator[Invalid]:
    """Wares, loot and rewards each give a quality beside their card."""
    values = {path: value for path, _, value in leaves(thing)}
    for path in (path for path in values if path.endswith(".quality")):
        if card := state.find(Card, values.get(path.removesuffix("quality") + "card", "")):
            yield from _refused(path, card.require_quality, state, values[path])


def require_sound(state: State, thing: Entity) -> None:
    if found := faults(state, thing):
        raise found[0]


def _require_card(state: State, key: str, type: str | None) -> None:
    card = state.get(Card, key)
    if type is None and card.type == "ability":
        raise Invalid("ability_is_no_thing", name=card.name)
    if type not in (None, card.type):
        raise Invalid("wrong_card_type", name=card.name, type=type)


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


def _monster_faults(state: State, pattern: Monster | Kit) -> Iterator[Invalid]:
    for name, value in pattern.stats.items():
        yield from _refused(f"stats.{name}", require_stat, state, name, value, "stats")
    equip = [key for key in pattern.equip if state.find(Card, key)]
    yield from _refused("equip", outfitted, state, Character(created=0, hp=0), equip, ())
