"""What a new character can be given to hold."""

from app.engine.items.cards import Card
from app.engine.values import Json
from app.engine.views import Look, section


@section(gm_only=True)
def hand_cards(look: Look) -> list[Json]:
    cards = (card for card in look.world.all(Card) if card.hands and card.price and not card.retired)
    return [{"key": card.key, "name": card.name} for card in cards]
