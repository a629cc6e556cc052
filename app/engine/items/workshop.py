"""What the workshop shows in every system: who is at work, and the cooking pot."""

from typing import NamedTuple

from app.engine.characters.character import Character, stat
from app.engine.items.cards import CardType
from app.engine.items.cooking import LARGEST_BATCH
from app.engine.items.holders import within_reach
from app.engine.items.views import items_view, my_travellers
from app.engine.travel.party import TravelRules
from app.engine.values import Json
from app.engine.views import SECTIONS, Look, section
from app.engine.world import State


class Bench(NamedTuple):
    """A workshop's subject is `hero.bench.card.card`, and every part may be left out."""

    crafter: Character | None
    name: str
    cards: list[str]


def bench_of(look: Look) -> Bench:
    """With no hero named, the seat's first is at work."""
    key, name, *cards = [*look.subject.split("."), ""]
    mine = my_travellers(look)
    crafter = next((hero for hero in mine if hero.key == key), mine[0] if mine else None)
    return Bench(crafter, name, [card for card in cards if card])


def supplies(look: Look, crafter: Character, type: CardType) -> list[Json]:
    """By card, since no craft asks about quality."""
    found: dict[str, Json] = {}
    for item in items_view(look.world, within_reach(look.world, crafter)):
        if item["type"] == type:
            count = item["count"] + found.get(item["card"], {}).get("count", 0)
            found[item["card"]] = {**item, "count": count, "quality": 0}
    return list(found.values())


def _best_bench(state: State, crafter: Character, benches: list[str]) -> str:
    """Each bench is named for its skill."""
    return max(reversed(benches), key=lambda skill: stat(state, crafter, skill))


@section()
def workshop(look: Look) -> Json:
    """A system adds benches of its own with a section named `<system>_crafts`, which gives each by name."""
    world, (crafter, bench, _) = look.world, bench_of(look)
    if crafter is None:
        return {}
    rules = world.get(TravelRules)
    crafts = f"{world.system.key}_crafts"
    own = look[crafts] if crafts in SECTIONS else {}
    benches = [*own, "cooking"]
    return {
        "benches": benches,
        "bench": bench if bench in benches else _best_bench(world, crafter, benches),
        "own": own,
        "crafter": look["characters"][crafter.key],
        "crafters": [look["characters"][hero.key] for hero in my_travellers(look)],
        "cooking": {
            "odds": world.system.sheets.odds(world, crafter, "cooking"),
            "ingredients": supplies(look, crafter, "ingredient"),
            "success": rules.cooking_success_food,
            "failure": rules.cooking_failure_food,
            "batch": LARGEST_BATCH,
        },
    }
