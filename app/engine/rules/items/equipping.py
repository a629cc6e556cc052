"""C8: taking things in hand and putting them on. In a fight the system names the inventory's price."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from app.engine.kernel.refusal import Refusal, why_not
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key
from app.engine.kernel.world import State
from app.engine.model.card import Card, Item, Slot
from app.engine.model.character import Character, require_able
from app.engine.model.events.items import HandsChanged, PutOn, TakenOff
from app.engine.model.fight import Fighter, require_turn
from app.engine.model.system import InventoryPrice, turns_of
from app.engine.rules.characters.carrying import drawn, holding, put_away, require_holdable, stowed
from app.engine.rules.characters.health import keep_within_limits
from app.engine.rules.items.holders import ActorAction, item_told
from app.engine.rules.visibility.telling import mention, tell


def reach_inventory(state: State, actor: str) -> InventoryPrice:
    """What going into the inventory costs now: nothing outside a fight. Refuses if it cannot be paid."""
    if state.find(Fighter, actor) is None:
        return {}
    require_turn(state, actor)
    require_able(state.get(Character, actor), "acting")
    turns_of(state).require_time(state, actor, turns_of(state).usual_time(state))
    return turns_of(state).inventory_price(state)


def pay_for_inventory(game: Transaction, actor: str) -> None:
    if game.find(Fighter, actor):
        turns_of(game).spend_time(game, actor, turns_of(game).usual_time(game))


def require_may_dress(state: State, actor: str) -> None:
    if state.find(Fighter, actor):
        raise Refusal("worn_in_a_fight")


def _refit(game: Transaction, changed: Character) -> None:
    keep_within_limits(game, game.put(changed).key)


def _change_hands(game: Transaction, changed: Character) -> None:
    if changed.hands == game.get(Character, changed.key).hands:
        raise Refusal("already_in_hand")
    price = reach_inventory(game, changed.key)
    _refit(game, changed)
    cards = [game.get(Card, item.card).name for item in changed.hands]
    tell(
        game,
        HandsChanged(
            character=mention(game, changed), cards=cards, ap=price.get("ap", 0), rule=price.get("rule", "C8")
        ),
    )
    pay_for_inventory(game, changed.key)


def _with_in_hand(state: State, actor: Character, item: Item) -> Character:
    """A free hand takes it. If there is none, a weapon replaces the main one, and a shield the other hand."""

    def card(held: Item) -> Card:
        return state.get(Card, held.card)

    def fit(hands: Sequence[Item]) -> bool:
        return not why_not(lambda: require_holdable([card(held) for held in hands]))

    old = actor.hands
    swapped = (*old[:1], item) if card(item).type == "shield" else (item, *old[1:])
    hands = next(filter(fit, ((*old, item), swapped)), (item,))
    pack = actor.pack
    for held in old:
        if not any(held is kept for kept in hands):
            pack = stowed(pack, held)
    return actor.but(hands=tuple(sorted(hands, key=lambda held: card(held).type == "shield")), pack=pack)


def _without_worn(actor: Character, slot: Slot) -> Character:
    worn = dict(actor.worn)
    removed = worn.pop(slot, None)
    return actor.but(worn=worn, pack=stowed(actor.pack, removed) if removed else actor.pack)


class SetHands(ActorAction):
    """Take these cards in hand, main hand first: each a key for the best one, or `{card, quality}`."""

    type = "set_hands"
    scope = "fight"

    cards: Annotated[tuple[Key | Item, ...], Field(max_length=10)]

    def act(self, game: Transaction, actor: Character) -> None:
        _change_hands(game, holding(game, actor, self.cards))


class Equip(ActorAction):
    """Put on a thing from the pack, or take it in hand. What was in its place goes into the pack."""

    type = "equip"
    scope = "fight"

    card: Key
    quality: Count | None = None

    def act(self, game: Transaction, actor: Character) -> None:
        item, pack = drawn(actor.pack, self.card, self.quality)
        card, actor = game.get(Card, item.card), actor.but(pack=pack)
        if card.hands:
            _change_hands(game, _with_in_hand(game, actor, item))
        elif card.slot:
            require_may_dress(game, actor.key)
            actor = _without_worn(actor, card.slot)
            _refit(game, actor.but(worn={**actor.worn, card.slot: item}))
            tell(
                game,
                PutOn(
                    character=mention(game, actor), items=[item_told(game, item)], slot=card.slot, rule="C8"
                ),
            )
        else:
            raise Refusal("not_equipment")


class Unequip(ActorAction):
    """Put a thing that is worn or held into the pack."""

    type = "unequip"
    scope = "fight"

    card: Key
    quality: Count | None = None

    def act(self, game: Transaction, actor: Character) -> None:
        changed = put_away(actor, self.card, self.quality)
        if changed is None:
            raise Refusal("not_equipped")
        if changed.hands != actor.hands:
            _change_hands(game, changed)
            return
        require_may_dress(game, actor.key)
        _refit(game, changed)
        (slot,) = actor.worn.keys() - changed.worn.keys()
        items = [item_told(game, actor.worn[slot])]
        tell(game, TakenOff(character=mention(game, actor), items=items, slot=slot, rule="C8"))
