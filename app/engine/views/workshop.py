"""What the workshop shows in every system: who is at work, and the cooking pot."""

from typing import NamedTuple

from typing_extensions import TypedDict

from app.engine.kernel.values import Extra
from app.engine.kernel.world import State
from app.engine.model.card import CardType
from app.engine.model.character import Character
from app.engine.model.party import TravelRules
from app.engine.model.system import CheckOdds, rollable, sheets_of
from app.engine.rules.characters.stats import stat
from app.engine.rules.items.cooking import LARGEST_BATCH
from app.engine.rules.items.holders import within_reach
from app.engine.views.characters import CharacterView, characters
from app.engine.views.items import ItemView, items_view, my_travellers
from app.engine.views.seat_view import SeatView, section


class CookingPot(TypedDict):
    odds: CheckOdds | None
    ingredients: list[ItemView]
    success: int
    failure: int
    batch: int


class Workshop(TypedDict):
    benches: list[str]
    bench: str
    own: Extra
    crafter: CharacterView
    crafters: list[CharacterView]
    cooking: CookingPot


class Bench(NamedTuple):
    """A workshop's subject is `hero.bench.card.card`, and every part may be left out."""

    crafter: Character | None
    name: str
    cards: list[str]


def bench_of(view: SeatView) -> Bench:
    """With no hero named, the seat's first is at work."""
    key, name, *cards = [*view.subject.split("."), ""]
    mine = my_travellers(view)
    crafter = next((hero for hero in mine if hero.key == key), mine[0] if mine else None)
    return Bench(crafter, name, [card for card in cards if card])


def supplies(state: State, crafter: Character, type: CardType) -> list[ItemView]:
    """What the crafter can work with, of one type.

    It is summed by card, since no craft asks about quality.
    """
    found: dict[str, ItemView] = {}
    for item in items_view(state, within_reach(state, crafter)):
        if item["type"] == type:
            count = item["count"] + (found[item["card"]]["count"] if item["card"] in found else 0)
            found[item["card"]] = {**item, "count": count, "quality": 0}
    return list(found.values())


def _best_bench(state: State, crafter: Character, benches: list[str]) -> str:
    """The bench at which the crafter is best. Each is named for its skill."""
    return max(reversed(benches), key=lambda skill: stat(state, crafter, skill))


@section
def has_workshop(view: SeatView) -> bool:
    """Whether there is a craft in this game, or the party has something to cook."""
    world = view.world
    if "cooking" in rollable(world):
        return True
    return any(
        supplies(world, hero, "ingredient") or sheets_of(world).benches(world, view.seat, hero, ())
        for hero in my_travellers(view)
    )


@section
def workshop(view: SeatView) -> Workshop | None:
    world, (crafter, bench, chosen) = view.world, bench_of(view)
    if crafter is None:
        return None
    rules = world.get(TravelRules)
    own = sheets_of(world).benches(world, view.seat, crafter, chosen)
    benches = [*own, "cooking"]
    return {
        "benches": benches,
        "bench": bench if bench in benches else _best_bench(world, crafter, benches),
        "own": own,
        "crafter": characters(view)[crafter.key],
        "crafters": [characters(view)[hero.key] for hero in my_travellers(view)],
        "cooking": {
            "odds": sheets_of(world).odds(world, crafter, "cooking")
            if "cooking" in rollable(world)
            else None,
            "ingredients": supplies(world, crafter, "ingredient"),
            "success": rules.cooking_success_food,
            "failure": rules.cooking_failure_food,
            "batch": LARGEST_BATCH,
        },
    }
