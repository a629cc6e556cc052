"""F5, K3: using up a thing from the pack."""

from pydantic import StrictBool

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character, plays, require_able
from app.engine.model.events.items import ItemUsed
from app.engine.model.fight import Fighter
from app.engine.rules.effects.applying import apply_effects, of_card
from app.engine.rules.effects.potions import count_potion
from app.engine.rules.effects.triggers import fire_triggers
from app.engine.rules.items.equipping import pay_for_inventory, reach_inventory
from app.engine.rules.items.holders import ActorAction, item_told, part_with
from app.engine.rules.visibility.characters import public_character
from app.engine.rules.visibility.line_of_fire import require_line_of_fire, steps_to
from app.engine.rules.visibility.telling import mention, tell


def is_usable(card: Card) -> bool:
    """The effects of a weapon or an arrow are for whom it hits."""
    return card.type == "potion" or (bool(card.effects) and card.type in ("component", "ingredient", "goods"))


def require_within_reach(state: State, user: Character, target: Character) -> None:
    if not target.alive:
        raise Refusal("beyond_help", field="target")
    here, there = state.find(Fighter, user.key), state.find(Fighter, target.key)
    apart = steps_to(state, user, target) > 0 if here and there else bool(here or there)
    if apart or user.absent != target.absent:
        raise Refusal("not_within_reach", field="target")
    if here and there:
        require_line_of_fire(state, user, target)


class UseItem(ActorAction):
    """Drink a potion or use a thing, or use it on a neighbour. A deadly potion must be `confirmed`."""

    type = "use_item"
    scope = "fight"

    card: Key
    quality: Count | None = None
    target: Key | None = None
    confirmed: StrictBool = False

    def act(self, game: Transaction, actor: Character) -> None:
        require_able(actor, "acting")
        items = [item_told(game, item) for item in part_with(game, actor, self.card, 1, self.quality)]
        card, target = game.get(Card, self.card), public_character(game, game.seat, self.target or actor.key)
        if not is_usable(card):
            raise Refusal("not_usable", field="card")
        if card.summons and not game.find(Fighter, actor.key):
            raise Refusal("only_in_a_fight")
        require_within_reach(game, actor, target)
        price, potion = reach_inventory(game, actor.key), card.type == "potion"
        other = None if target.key == actor.key else mention(game, target)
        tell(
            game, ItemUsed(character=mention(game, actor), target=other, items=items, potion=potion, **price)
        )
        if potion:
            # Only whoever plays the drinker can agree to the one that kills.
            count_potion(game, target.key, confirmed=self.confirmed and plays(game, game.seat, target.key))
        apply_effects(game, target.key, card.effects, of_card(card, actor.key, target.key))
        fire_triggers(game)
        pay_for_inventory(game, actor.key)
