"""The d12 benches of the workshop. A recipe that is not in the book is in nothing that a player gets."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from app.engine.characters.character import Character, stat
from app.engine.items.cards import Card, Item
from app.engine.items.views import item_view
from app.engine.items.workshop import crafter_of, supplies
from app.engine.refusal import why_not
from app.engine.values import Json
from app.engine.views import Look, section
from app.engine.world import State
from app.systems.d12.crafts.alchemy import largest_mix, require_mix
from app.systems.d12.crafts.recipes import SMALLEST_MIX, book_of, is_known, workable_recipes
from app.systems.d12.crafts.smithing import forgeable
from app.systems.d12.rules import D12Rules


def _mix(state: State, components: Sequence[str]) -> list[Json]:
    cards = ((state.get(Card, key), count) for key, count in Counter(sorted(components)).items())
    return [{"card": card.key, "name": card.name, "icon": card.icon, "count": count} for card, count in cards]


def _why_not_brew(state: State, brewer: Character, components: Sequence[str]) -> Json | None:
    return why_not(partial(require_mix, state, brewer, components))


@section()
def recipe_book(look: Look) -> Json:
    """The GM also sees what is still to be discovered."""
    world, brewer = look.world, crafter_of(look)
    recipes = [
        {
            "key": recipe.key if look.seat.is_gm else None,
            "potion": item_view(world, Item(card=recipe.potion)),
            "mix": _mix(world, recipe.components),
            "components": sorted(recipe.components),
            "known": is_known(world, recipe),
            "why_not": _why_not_brew(world, brewer, recipe.components) if brewer else None,
        }
        for recipe in workable_recipes(world)
        if look.seat.is_gm or is_known(world, recipe)
    ]
    return {"recipes": recipes, "duds": [_mix(world, dud) for dud in book_of(world).duds]}


@section()
def benches(look: Look) -> Json:
    world, crafter = look.world, crafter_of(look)
    if crafter is None:
        return {}
    rules = world.get(D12Rules)
    owners = sorted(
        (world.get(Character, hero["key"]) for hero in look["fellows"]), key=lambda it: it != crafter
    )
    return {
        "alchemy": {
            "skill": stat(world, crafter, "alchemy"),
            "least": SMALLEST_MIX,
            "most": largest_mix(world, crafter),
            "identical": rules.identical_components,
            "components": supplies(look, crafter, "component"),
        },
        "smithing": {
            "odds": world.system.sheets.odds(world, crafter, "smithing"),
            "bonus": rules.smithing_bonus,
            "materials": supplies(look, crafter, "material"),
            "owners": [
                {
                    **look["characters"][owner.key],
                    "pieces": [item_view(world, Item(card=card.key)) for card in forgeable(world, owner)],
                }
                for owner in owners
            ],
        },
    }
