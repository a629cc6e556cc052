"""The d12 benches of the workshop. A recipe that is not in the book is in nothing that a player gets."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from typing_extensions import TypedDict

from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.text import Text
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State
from app.engine.model.card import Card, Item
from app.engine.model.character import Character
from app.engine.model.system import CheckOdds, sheets_of
from app.engine.rules.characters.stats import stat
from app.engine.views.characters import CharacterView
from app.engine.views.items import ItemView, fellows, item_view
from app.engine.views.seat_view import SeatView
from app.engine.views.workshop import supplies
from app.systems.d12.crafts.alchemy import largest_mix, require_mix
from app.systems.d12.crafts.recipes import SMALLEST_MIX, book_of, is_known, recipe_for, workable_recipes
from app.systems.d12.crafts.smithing import forgeable
from app.systems.d12.rules import D12Rules


class MixPart(TypedDict):
    card: str
    name: Text
    icon: str
    count: int


class RecipeView(TypedDict):
    key: str | None
    potion: ItemView
    mix: list[MixPart]
    components: list[str]
    known: bool
    why_not: Reason | None


class BookView(TypedDict):
    recipes: list[RecipeView]
    duds: list[list[MixPart]]


class AlchemyBench(TypedDict):
    skill: int
    least: int
    most: int
    components: list[ItemView]
    pot: list[ItemView]
    why_not: Reason | None
    makes: Text | None
    dud: bool
    book: BookView


class GearOwner(CharacterView):
    pieces: list[ItemView]


class SmithingBench(TypedDict):
    odds: CheckOdds
    bonus: int
    materials: list[ItemView]
    owners: list[GearOwner]


def _mix(state: State, components: Sequence[str]) -> list[MixPart]:
    cards = ((state.get(Card, key), count) for key, count in Counter(sorted(components)).items())
    return [{"card": card.key, "name": card.name, "icon": card.icon, "count": count} for card, count in cards]


def _why_not_brew(state: State, brewer: Character, components: Sequence[str]) -> Reason | None:
    return why_not(partial(require_mix, state, brewer, components))


def _book(view: SeatView, brewer: Character) -> BookView:
    """The GM also sees what is still to be discovered."""
    world = view.world
    recipes: list[RecipeView] = [
        {
            "key": recipe.key if view.is_gm else None,
            "potion": item_view(world, Item(card=recipe.potion)),
            "mix": _mix(world, recipe.components),
            "components": sorted(recipe.components),
            "known": is_known(world, recipe),
            "why_not": _why_not_brew(world, brewer, recipe.components),
        }
        for recipe in workable_recipes(world)
        if view.is_gm or is_known(world, recipe)
    ]
    return {"recipes": recipes, "duds": [_mix(world, dud) for dud in book_of(world).duds]}


def _alchemy(view: SeatView, brewer: Character, chosen: Sequence[str]) -> AlchemyBench:
    """What was chosen for the cauldron stays in it only while the brewer has it."""
    world, most = view.world, largest_mix(view.world, brewer)
    shelf = {item["card"]: item for item in supplies(world, brewer, "component")}
    pot: list[str] = []
    for card in chosen[:most]:
        if card in shelf and pot.count(card) < shelf[card]["count"]:
            pot.append(card)
    recipe = recipe_for(world, pot)
    return {
        "skill": stat(world, brewer, "alchemy"),
        "least": SMALLEST_MIX,
        "most": most,
        "components": list(shelf.values()),
        "pot": [shelf[card] for card in pot],
        "why_not": _why_not_brew(world, brewer, pot),
        "makes": world.get(Card, recipe.potion).name if recipe and is_known(world, recipe) else None,
        "dud": tuple(sorted(pot)) in book_of(world).duds,
        "book": _book(view, brewer),
    }


def _smithing(view: SeatView, smith: Character) -> SmithingBench:
    world = view.world
    owners: list[GearOwner] = [
        {
            **hero,
            "pieces": [
                item_view(world, Item(card=card.key))
                for card in forgeable(world, world.get(Character, hero["key"]))
            ],
        }
        for hero in sorted(fellows(view), key=lambda hero: hero["key"] != smith.key)
    ]
    return {
        "odds": sheets_of(world).odds(world, smith, "smithing"),
        "bonus": world.get(D12Rules).smithing_bonus,
        "materials": supplies(world, smith, "material"),
        "owners": owners,
    }


def benches(view: SeatView, crafter: Character, chosen: Sequence[str]) -> Extra:
    return {"alchemy": _alchemy(view, crafter, chosen), "smithing": _smithing(view, crafter)}
