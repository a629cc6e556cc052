"""Effects that give and take things."""

from collections.abc import Sequence

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import LARGEST
from app.engine.model.card import Item, is_obtainable
from app.engine.model.character import belongings
from app.engine.model.events.effects import EffectItems
from app.engine.model.system import EffectHandler, Landing
from app.engine.rules.characters.carrying import count_of
from app.engine.rules.effects.applying import give_up
from app.engine.rules.items.holders import item_told, receive, take_from
from app.engine.rules.items.loot import MOST_FOUND
from app.engine.rules.visibility.telling import mention, tell_numbers


def _tell(game: Transaction, landing: Landing, items: Sequence[Item]) -> None:
    told, is_taken = [item_told(game, item) for item in items], landing.effect.kind == "take"
    tell_numbers(
        game,
        EffectItems(character=mention(game, landing.bearer), items=told, taken=is_taken, **landing.cause),
    )


def _give(game: Transaction, landing: Landing) -> None:
    card, bearer = landing.effect.card or "", landing.bearer
    if not is_obtainable(game, card):
        give_up(game, landing)
    elif (count := min(landing.amount, MOST_FOUND, LARGEST - count_of(bearer.pack, card))) > 0:
        items = [Item(card=card, count=count)]
        receive(game, bearer, items)
        _tell(game, landing, items)


def _take(game: Transaction, landing: Landing) -> None:
    card = landing.effect.card or ""
    if (count := min(landing.amount, count_of(belongings(landing.bearer), card))) > 0:
        _tell(game, landing, take_from(game, landing.bearer, card, count))


ON_THE_PACK: dict[str, EffectHandler] = {"give": _give, "take": _take}
