"""K5, T7: raw ingredients become food, and a good cook makes more of it."""

from typing import Annotated

from pydantic import Field

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.card import Card, Item
from app.engine.model.character import Character
from app.engine.model.events.items import Cooked
from app.engine.model.party import Party, TravelRules, add_food
from app.engine.model.system import rollable, sheets_of
from app.engine.rules.characters.carrying import require_carried
from app.engine.rules.items.holders import Craft, item_told, use_up, within_reach
from app.engine.rules.visibility.telling import mention, tell

LARGEST_BATCH = 20


class Cook(Craft):
    """Cook ingredients from the pack or the stash, with a check for each where there is Cooking."""

    type = "cook"

    card: Key
    count: Annotated[int, Field(strict=True, ge=1, le=LARGEST_BATCH)] = 1

    def act(self, game: Transaction, actor: Character) -> None:
        require_carried(within_reach(game, actor), self.card, self.count)
        if game.get(Card, self.card).type != "ingredient":
            raise Refusal("not_an_ingredient", field="card")
        rules, food = game.get(TravelRules), 0
        for _ in range(self.count):
            use_up(game, actor.key, self.card)
            cook = game.get(Character, actor.key)
            success = (
                "cooking" not in rollable(game) or sheets_of(game).check(game, cook, "cooking", "K5").success
            )
            food += add_food(game, rules.cooking_success_food if success else rules.cooking_failure_food)
        items = [item_told(game, Item(card=self.card, count=self.count))]
        tell(
            game,
            Cooked(
                character=mention(game, actor), items=items, food=food, left=game.get(Party).food, rule="K5"
            ),
        )
