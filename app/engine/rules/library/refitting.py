"""Keeping a running game whole when a card changes under it."""

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Card
from app.engine.model.character import everyone
from app.engine.model.kit import Kit
from app.engine.rules.characters.health import follow_correction
from app.engine.rules.characters.wholeness import refitted
from app.engine.rules.library.faults import cards_named, faults
from app.engine.rules.library.things import kinds, leaves, title_of
from app.engine.rules.visibility.characters import name_of


def users_of(state: State, key: str) -> list[Entity]:
    """Whatever in the library names this card, and the starting kits that do."""
    fields = cards_named(state)
    things = (thing for kind in (*kinds(state), Kit.entity) for thing in state.by_key(kind).values())
    return [it for it in things if any(name in fields and value == key for _, name, value in leaves(it))]


def refit(game: Transaction, before: Card) -> None:
    """What no longer fits goes into the pack. A change that would break something for good is refused."""
    card = game.get(Card, before.key)
    if changed := [
        name for name in ("type", "hands", "slot") if getattr(card, name) != getattr(before, name)
    ]:
        for user in users_of(game, card.key):
            if faults(game, user):
                raise Invalid("card_is_relied_on", field=changed[0], name=title_of(game, user))
    for character in everyone(game):
        items = (*character.hands, *character.worn.values(), *character.pack)
        if card.key not in (*character.abilities, *(item.card for item in items)):
            continue
        if (card.type == "ability") != (before.type == "ability"):
            raise Invalid("card_is_relied_on", field="type", name=name_of(game, character))
        game.put(refitted(game, character))
        follow_correction(game, character.key)
