"""What the party owns. Heroes' things are no secret from the table; a foe's are the GM's."""

from collections.abc import Iterable
from functools import partial

from app.engine.characters.character import Character, heroes, is_known, plays, travellers
from app.engine.effects.potions import next_potion_kills
from app.engine.fights.fight import Fighter
from app.engine.items.cards import Card, Item, is_obtainable
from app.engine.items.coins import Coins
from app.engine.items.equipping import reach_inventory, require_dressing_room
from app.engine.items.holders import Holder, require_peace, stash_of
from app.engine.items.money import grams, worth
from app.engine.items.using import is_usable, require_within_reach
from app.engine.refusal import why_not
from app.engine.values import Json
from app.engine.views import Look, section
from app.engine.world import State


def item_view(state: State, item: Item) -> Json:
    card = state.get(Card, item.card)
    return {**card.model_dump(), **item.model_dump(), "usable": is_usable(card)}


def items_view(state: State, items: Iterable[Item]) -> list[Json]:
    return [item_view(state, item) for item in items]


def purse_view(state: State, purse: Coins) -> Json:
    return {**purse.model_dump(), "worth": worth(state, purse), "grams": grams(state, purse)}


def holder_view(state: State, holder: Holder) -> Json:
    return {"pack": items_view(state, holder.pack), "purse": purse_view(state, holder.purse)}


def my_travellers(look: Look) -> list[Character]:
    return [hero for hero in travellers(look.world) if plays(look.world, look.seat, hero.key)]


@section(in_view=True)
def belongings(look: Look) -> dict[str, Json]:
    world = look.world
    return {
        hero.key: {
            **hero.model_dump(include={"hands", "worn", "pack"}),
            "purse": purse_view(world, hero.purse),
        }
        for hero in heroes(world)
        if is_known(world, look.seat, hero)
    }


@section(in_view=True)
def stash(look: Look) -> Json:
    return holder_view(look.world, stash_of(look.world))


@section()
def fellows(look: Look) -> list[Json]:
    """Those who can be handed things."""
    known = look["characters"]
    return [known[hero.key] for hero in travellers(look.world) if hero.key in known]


@section()
def peace(look: Look) -> Json:
    return {"why_not": why_not(lambda: require_peace(look.world))}


def pack_view(look: Look, key: str) -> Json | None:
    world = look.world
    character = world.find(Character, key)
    if (
        character is None
        or key not in look["characters"]
        or not (character.side == "party" or look.seat.is_gm)
    ):
        return None
    limit = world.system.sheets.potion_limit(world)
    neighbours = [
        look["characters"][other.key]
        for other in heroes(world)
        if other.key != key and other.key in look["characters"]
        if not why_not(partial(require_within_reach, world, character, other))
    ]
    return {
        **holder_view(world, character),
        "character": look["characters"][key],
        "hands": items_view(world, character.hands),
        "worn": items_view(world, character.worn.values()),
        "fighting": world.find(Fighter, key) is not None,
        "price": world.system.turns.inventory_price(world),
        "why_not_open": why_not(lambda: reach_inventory(world, key)),
        "why_not_dress": why_not(lambda: require_dressing_room(world, key)),
        "potions_left": None if limit is None else max(0, limit - character.potions),
        "potion_kills": next_potion_kills(world, character),
        "neighbours": neighbours,
    }


@section()
def pack(look: Look) -> Json | None:
    """The things of the character that the subject names, and what can be done with them now."""
    return pack_view(look, look.subject)


@section()
def sheet_pack(look: Look) -> Json | None:
    return pack_view(look, look["sheet"]["character"]["key"]) if look["sheet"] else None


@section()
def thing(look: Look) -> Json | None:
    """One pile, named as `character/card/quality`."""
    key, _, pile = look.subject.partition("/")
    owner = pack_view(look, key)
    if owner is None:
        return None
    in_use = owner["hands"] + owner["worn"]
    named = (it for it in in_use + owner["pack"] if pile == f"{it['card']}/{it['quality']}")
    item = next(named, None)
    if item is None:
        return None

    def count(items: list[Json]) -> int:
        return sum(
            it["count"] for it in items if (it["card"], it["quality"]) == (item["card"], item["quality"])
        )

    counts = {"packed": count(owner["pack"]), "equipped": count(in_use)}
    return {"owner": owner, "item": {**item, "count": sum(counts.values())}, **counts}


@section()
def sharer(look: Look) -> Json | None:
    """Whoever stands at the stash: the traveller that the subject names, or else the seat's first."""
    keys = [hero["key"] for hero in look["fellows"] if hero["key"] == look.subject]
    keys += [hero.key for hero in my_travellers(look)]
    return pack_view(look, keys[0]) if keys else None


@section(gm_only=True)
def dealable(look: Look) -> list[Json]:
    world = look.world
    cards = (card for card in world.all(Card) if is_obtainable(world, card.key))
    return [card.model_dump(include={"key", "name", "type"}) for card in cards]


@section(gm_only=True)
def retired_but_carried(look: Look) -> list[Json]:
    """What can still be taken from the character that the subject names, or from the stash."""
    character = look.world.find(Character, look.subject)
    items = (
        (*character.hands, *character.worn.values(), *character.pack)
        if character
        else stash_of(look.world).pack
    )
    cards = (look.world.get(Card, key) for key in dict.fromkeys(item.card for item in items))
    return [card.model_dump(include={"key", "name"}) for card in cards if card.retired]
