"""Effects that give and take things."""

from collections.abc import Sequence

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import LARGEST
from app.engine.model.card import Item, is_obtainable
from app.engine.model.character import belongings
from app.engine.model.events.effects import EffectItems
from app.engine.model.system import EffectHandler, RolledEffect
from app.engine.rules.characters.carrying import count_of
from app.engine.rules.effects.applying import report_failure
from app.engine.rules.items.holders import item_told, receive, take_from
from app.engine.rules.items.loot import MOST_FOUND
from app.engine.rules.visibility.telling import mention, tell_numbers


def _tell(game: Transaction, rolled: RolledEffect, items: Sequence[Item]) -> None:
    told, is_taken = [item_told(game, item) for item in items], rolled.effect.kind == "take"
    tell_numbers(
        game,
        EffectItems(character=mention(game, rolled.bearer), items=told, taken=is_taken, **rolled.cause),
    )


def _give(game: Transaction, rolled: RolledEffect) -> None:
    card, bearer = rolled.effect.card or "", rolled.bearer
    if not is_obtainable(game, card):
        report_failure(game, rolled)
    elif (count := min(rolled.amount, MOST_FOUND, LARGEST - count_of(bearer.pack, card))) > 0:
        items = [Item(card=card, count=count)]
        receive(game, bearer, items)
        _tell(game, rolled, items)


def _take(game: Transaction, rolled: RolledEffect) -> None:
    card = rolled.effect.card or ""
    if (count := min(rolled.amount, count_of(belongings(rolled.bearer), card))) > 0:
        _tell(game, rolled, take_from(game, rolled.bearer, card, count))


ON_THE_PACK: dict[str, EffectHandler] = {"give": _give, "take": _take}
