"""K4: recipes, and the party's book of them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from app.engine.kernel.values import Key
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Card

SMALLEST_MIX = 2


class Recipe(Entity):
    entity = "recipe"
    is_edited = True
    # In any order. A component that goes in twice is named twice.
    components: Annotated[tuple[Key, ...], Field(min_length=SMALLEST_MIX, max_length=10)]
    potion: Key
    # In the party's book from the start. Any other is a secret until someone brews it.
    known: bool = False


class RecipeBook(Entity):
    entity = "recipe_book"
    is_blank_when_absent = True
    discovered: tuple[Key, ...] = ()
    # Mixes that came to nothing, each sorted, so that nobody need waste the same components twice.
    duds: tuple[tuple[Key, ...], ...] = ()


def book_of(state: State) -> RecipeBook:
    return state.find(RecipeBook) or RecipeBook()


def is_known(state: State, recipe: Recipe) -> bool:
    return recipe.known or recipe.key in book_of(state).discovered


def workable_recipes(state: State) -> list[Recipe]:
    """The recipes whose cards all exist, and whose potion has not been retired."""
    return [
        recipe
        for recipe in state.all(Recipe)
        if all(state.find(Card, key) for key in (recipe.potion, *recipe.components))
        and not state.get(Card, recipe.potion).retired
    ]


def recipe_for(state: State, mix: Sequence[str]) -> Recipe | None:
    """Of two recipes for one mix, the one in the book is brewed."""
    fitting = [recipe for recipe in workable_recipes(state) if sorted(recipe.components) == sorted(mix)]
    return max(fitting, key=lambda recipe: is_known(state, recipe), default=None)
