"""What the party owns. Heroes' things are no secret from the table; a foe's are the GM's."""

from collections.abc import Iterable
from functools import partial

from typing_extensions import TypedDict

from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.world import State
from app.engine.model.card import Card, CardType, Item, Slot, is_obtainable
from app.engine.model.character import Character, heroes, plays, travellers
from app.engine.model.coins import Coins
from app.engine.model.fight import Fighter, require_peace
from app.engine.model.stash import stash_of
from app.engine.model.system import InventoryPrice, sheets_of, system_of, turns_of
from app.engine.rules.effects.potions import next_potion_kills
from app.engine.rules.items.equipping import reach_inventory, require_may_dress
from app.engine.rules.items.holders import Holder
from app.engine.rules.items.money import grams, worth
from app.engine.rules.items.using import is_usable, require_within_reach
from app.engine.views.characters import CharacterView, characters, known
from app.engine.views.labels import CardView, Label, card_view, label
from app.engine.views.seat_view import SeatView, gm_section, section
from app.engine.views.sheet import sheet


class ItemFields(TypedDict):
    card: str
    count: int
    quality: int


class ItemView(CardView, ItemFields):
    usable: bool


class PurseView(TypedDict):
    gold: int
    silver: int
    copper: int
    worth: int
    grams: int


class HolderView(TypedDict):
    pack: list[ItemView]
    purse: PurseView


class Belongings(TypedDict):
    hands: list[ItemFields]
    worn: dict[Slot, ItemFields]
    pack: list[ItemFields]
    purse: PurseView


class PackView(HolderView):
    character: CharacterView
    hands: list[ItemView]
    worn: list[ItemView]
    fighting: bool
    price: InventoryPrice
    why_not_open: Reason | None
    why_not_dress: Reason | None
    potions_left: int | None
    potion_kills: bool
    neighbours: list[CharacterView]


class PileView(TypedDict):
    owner: PackView
    item: ItemView
    packed: int
    equipped: int


class Peace(TypedDict):
    why_not: Reason | None


class Dealable(Label):
    type: CardType


def _fields(item: Item) -> ItemFields:
    return {"card": item.card, "count": item.count, "quality": item.quality}


def item_view(state: State, item: Item) -> ItemView:
    card = state.get(Card, item.card)
    return {**card_view(card), **_fields(item), "usable": is_usable(card)}


def items_view(state: State, items: Iterable[Item]) -> list[ItemView]:
    return [item_view(state, item) for item in items]


def purse_view(state: State, purse: Coins) -> PurseView:
    return {
        "gold": purse.gold,
        "silver": purse.silver,
        "copper": purse.copper,
        "worth": worth(state, purse),
        "grams": grams(state, purse),
    }


def holder_view(state: State, holder: Holder) -> HolderView:
    return {"pack": items_view(state, holder.pack), "purse": purse_view(state, holder.purse)}


def my_travellers(view: SeatView) -> list[Character]:
    return [hero for hero in travellers(view.world) if plays(view.world, view.seat, hero.key)]


@section
def has_quality(view: SeatView) -> bool:
    return "quality" not in system_of(view.world).hints.lacks


@section
def belongings(view: SeatView) -> dict[str, Belongings]:
    world = view.world
    return {
        hero.key: {
            "hands": [_fields(item) for item in hero.hands],
            "worn": {slot: _fields(item) for slot, item in hero.worn.items()},
            "pack": [_fields(item) for item in hero.pack],
            "purse": purse_view(world, hero.purse),
        }
        for hero in heroes(world)
        if hero.key in known(view)
    }


@section
def stash(view: SeatView) -> HolderView:
    return holder_view(view.world, stash_of(view.world))


@section
def fellows(view: SeatView) -> list[CharacterView]:
    """The travellers whom the seat can hand things to."""
    shown = characters(view)
    return [shown[hero.key] for hero in travellers(view.world) if hero.key in shown]


@section
def peace(view: SeatView) -> Peace:
    return {"why_not": why_not(lambda: require_peace(view.world))}


def pack_view(view: SeatView, key: str) -> PackView | None:
    world = view.world
    character = world.find(Character, key)
    if character is None or key not in characters(view) or not (character.side == "party" or view.is_gm):
        return None
    limit = sheets_of(world).potion_limit(world)
    neighbours = [
        characters(view)[other.key]
        for other in heroes(world)
        if other.key != key and other.key in characters(view)
        if not why_not(partial(require_within_reach, world, character, other))
    ]
    return {
        **holder_view(world, character),
        "character": characters(view)[key],
        "hands": items_view(world, character.hands),
        "worn": items_view(world, character.worn.values()),
        "fighting": world.find(Fighter, key) is not None,
        "price": turns_of(world).inventory_price(world),
        "why_not_open": why_not(lambda: reach_inventory(world, key)),
        "why_not_dress": why_not(lambda: require_may_dress(world, key)),
        "potions_left": None if limit is None else max(0, limit - character.potions),
        "potion_kills": next_potion_kills(world, character),
        "neighbours": neighbours,
    }


@section
def pack(view: SeatView) -> PackView | None:
    """The things of the character that the subject names, and what can be done with them now."""
    return pack_view(view, view.subject)


@section
def sheet_pack(view: SeatView) -> PackView | None:
    return pack_view(view, shown["character"]["key"]) if (shown := sheet(view)) else None


@section
def thing(view: SeatView) -> PileView | None:
    """One pile, named as `character/card/quality`."""
    key, _, pile = view.subject.partition("/")
    owner = pack_view(view, key)
    if owner is None:
        return None
    in_use = owner["hands"] + owner["worn"]
    named = (it for it in in_use + owner["pack"] if pile == f"{it['card']}/{it['quality']}")
    item = next(named, None)
    if item is None:
        return None

    def count(items: list[ItemView]) -> int:
        return sum(
            it["count"] for it in items if (it["card"], it["quality"]) == (item["card"], item["quality"])
        )

    packed, equipped = count(owner["pack"]), count(in_use)
    return {
        "owner": owner,
        "item": {**item, "count": packed + equipped},
        "packed": packed,
        "equipped": equipped,
    }


@section
def sharer(view: SeatView) -> PackView | None:
    """Whoever stands at the stash: the traveller that the subject names, or else the seat's first."""
    keys = [hero["key"] for hero in fellows(view) if hero["key"] == view.subject]
    keys += [hero.key for hero in my_travellers(view)]
    return pack_view(view, keys[0]) if keys else None


@gm_section
def dealable(view: SeatView) -> list[Dealable]:
    world = view.world
    cards = (card for card in world.all(Card) if is_obtainable(world, card.key))
    return [{**label(card), "type": card.type} for card in cards]


@gm_section
def retired_but_carried(view: SeatView) -> list[Label]:
    """What can still be taken from the character that the subject names, or from the stash."""
    character = view.world.find(Character, view.subject)
    items = (
        (*character.hands, *character.worn.values(), *character.pack)
        if character
        else stash_of(view.world).pack
    )
    cards = (view.world.get(Card, key) for key in dict.fromkeys(item.card for item in items))
    return [label(card) for card in cards if card.retired]


@gm_section
def hand_cards(view: SeatView) -> list[Label]:
    cards = (card for card in view.world.all(Card) if card.hands and card.price and not card.retired)
    return [label(card) for card in cards]
