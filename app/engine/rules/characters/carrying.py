"""C8: what a character holds, wears and carries."""

from collections.abc import Sequence

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import LARGEST
from app.engine.kernel.world import State
from app.engine.model.card import Card, Item
from app.engine.model.character import Character

HANDS = 2


def stowed(pack: Sequence[Item], item: Item) -> tuple[Item, ...]:
    """The pack with the item in it, on the pile of its like if there is one."""
    for place, pile in enumerate(pack):
        if (pile.card, pile.quality) == (item.card, item.quality):
            if pile.count + item.count > LARGEST:
                raise Refusal("too_much", most=LARGEST)
            return (*pack[:place], pile.but(count=pile.count + item.count), *pack[place + 1 :])
    return (*pack, item)


def _piles(pack: Sequence[Item], card: str, quality: int | None) -> list[Item]:
    like = [pile for pile in pack if pile.card == card and quality in (None, pile.quality)]
    return sorted(like, key=lambda pile: pile.quality)


def count_of(pack: Sequence[Item], card: str, quality: int | None = None) -> int:
    return sum(pile.count for pile in _piles(pack, card, quality))


def require_carried(pack: Sequence[Item], card: str, count: int, quality: int | None = None) -> None:
    carried = count_of(pack, card, quality)
    if not carried:
        raise Refusal("not_carried")
    if carried < count:
        raise Refusal("too_few_carried", field="count", carried=carried)


def taken(
    pack: Sequence[Item], card: str, count: int, quality: int | None = None
) -> tuple[list[Item], tuple[Item, ...]]:
    """So many of this card, the poorest first, and the pack without them."""
    require_carried(pack, card, count, quality)
    items, rest = [], list(pack)
    for pile in _piles(pack, card, quality):
        if part := min(count, pile.count):
            items.append(pile.but(count=part))
            rest[rest.index(pile)] = pile.but(count=pile.count - part)
            count -= part
    return items, tuple(pile for pile in rest if pile.count)


def drawn(pack: Sequence[Item], card: str, quality: int | None = None) -> tuple[Item, tuple[Item, ...]]:
    """One item of this card, the best there is, and the pack without it."""
    if not (piles := _piles(pack, card, quality)):
        raise Refusal("not_carried")
    best = max(piles, key=lambda pile: pile.quality)
    at, rest = pack.index(best), [best.but(count=best.count - 1)] if best.count > 1 else []
    return best.but(count=1), (*pack[:at], *rest, *pack[at + 1 :])


def require_holdable(cards: Sequence[Card]) -> None:
    if any(card.hands == 0 for card in cards):
        raise Refusal("not_held")
    if sum(card.hands for card in cards) > HANDS or sum(card.type == "shield" for card in cards) > 1:
        raise Refusal("hands_full")


def holding(state: State, character: Character, wanted: Sequence[str | Item]) -> Character:
    """The character with these cards in hand, main hand first, and whatever was there in the pack."""
    pack, hands = character.pack, []
    for item in character.hands:
        pack = stowed(pack, item)
    for one in wanted:
        item, pack = drawn(pack, one) if isinstance(one, str) else drawn(pack, one.card, one.quality)
        hands.append(item)
    require_holdable([state.get(Card, item.card) for item in hands])
    return character.but(hands=tuple(hands), pack=pack)


def put_away(character: Character, card: str, quality: int | None) -> Character | None:
    """With one such thing moved to the pack, from the last hand that holds it or else from the body."""

    def is_it(item: Item) -> bool:
        return item.card == card and quality in (None, item.quality)

    hands, worn = list(character.hands), dict(character.worn)
    if places := [place for place, item in enumerate(hands) if is_it(item)]:
        item = hands.pop(places[-1])
    elif slots := [slot for slot, item in worn.items() if is_it(item)]:
        item = worn.pop(slots[0])
    else:
        return None
    return character.but(hands=tuple(hands), worn=worn, pack=stowed(character.pack, item))


def outfitted(state: State, character: Character, equip: Sequence[str], pack: Sequence[str]) -> Character:
    """A new character with each card of `equip` where it belongs: in a hand, in a slot or in the pack."""
    cards = [state.get(Card, key) for key in equip]
    held = [card for card in cards if card.hands]
    require_holdable(held)
    worn = {card.slot: Item(card=card.key) for card in cards if card.slot}
    if len(worn) < sum(card.slot is not None for card in cards):
        raise Refusal("slot_taken")
    # A weapon that needs no hand, such as fists, is not a thing to carry.
    loose = [card for card in cards if not card.hands and not card.slot and card.type != "weapon"]
    carried: tuple[Item, ...] = ()
    for card in [*loose, *(state.get(Card, key) for key in pack)]:
        carried = stowed(carried, Item(card=card.key, count=card.bundle))
    return character.but(hands=tuple(Item(card=card.key) for card in held), worn=worn, pack=carried)


def gear(state: State, character: Character) -> list[Card]:
    """What it holds and wears."""
    return [state.get(Card, item.card) for item in (*character.hands, *character.worn.values())]
