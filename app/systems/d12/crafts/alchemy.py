"""K1, K2, K4: mixing components, and learning what comes of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.card import Card, Item
from app.engine.model.character import Character
from app.engine.rules.characters.carrying import require_carried
from app.engine.rules.characters.stats import stat
from app.engine.rules.items.holders import Craft, item_told, receive, use_up, within_reach
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d12.crafts.recipes import SMALLEST_MIX, Recipe, book_of, is_known, recipe_for
from app.systems.d12.events import Brewed, MixWasted, RecipeLearned
from app.systems.d12.rules import D12Rules


def largest_mix(state: State, brewer: Character) -> int:
    """K1: the first skill that the rules name allows two components, and each further one another."""
    skill = stat(state, brewer, "alchemy")
    reached = sum(skill >= needed for needed in state.get(D12Rules).alchemy_skills)
    return SMALLEST_MIX - 1 + reached if reached else 0


def require_mix(state: State, brewer: Character, components: Sequence[str]) -> None:
    """K4: an illegal mix is refused at no cost. Nothing here depends on which recipes exist."""
    most, identical = largest_mix(state, brewer), state.get(D12Rules).identical_components
    if not most:
        raise Refusal("no_alchemy", field="components")
    if not SMALLEST_MIX <= len(components) <= most:
        raise Refusal("mix_size", field="components", least=SMALLEST_MIX, most=most)
    counts = Counter(components)
    if max(counts.values()) > identical:
        raise Refusal("too_many_identical", field="components", most=identical)
    for card, count in counts.items():
        require_carried(within_reach(state, brewer), card, count)
        if state.get(Card, card).type != "component":
            raise Refusal("not_a_component", field="components")


class Brew(Craft):
    """Mix components from the pack or the stash, in any order. A mix that is no recipe is wasted."""

    type = "brew"

    components: Annotated[tuple[Key, ...], Field(max_length=20)]

    def act(self, game: Transaction, actor: Character) -> None:
        require_mix(game, actor, self.components)
        mix, book = tuple(sorted(self.components)), book_of(game)
        for card in mix:
            use_up(game, actor.key, card)
        used = [item_told(game, Item(card=card, count=count)) for card, count in Counter(mix).items()]
        recipe = recipe_for(game, mix)
        if recipe is None:
            game.put(book.but(duds=tuple(dict.fromkeys((*book.duds, mix)))))
            tell(game, MixWasted(character=mention(game, actor), components=used, rule="K4"))
            return
        discovered = not is_known(game, recipe)
        if discovered:
            game.put(book.but(discovered=(*book.discovered, recipe.key)))
        potion = Item(card=recipe.potion)
        receive(game, game.get(Character, actor.key), [potion])
        items = [item_told(game, potion)]
        tell(
            game,
            Brewed(
                character=mention(game, actor), components=used, items=items, discovered=discovered, rule="K4"
            ),
        )


class TeachRecipe(Action):
    """Write a recipe into the party's book without anyone brewing it."""

    type = "teach_recipe"
    works_in_pause = True

    recipe: Key

    def run(self, game: Transaction) -> None:
        recipe, book = game.get(Recipe, self.recipe), book_of(game)
        if is_known(game, recipe):
            raise Refusal("recipe_known")
        game.put(book.but(discovered=(*book.discovered, recipe.key)))
        game.emit(RecipeLearned(potion=game.get(Card, recipe.potion).name, rule="K4"))
