"""What the workshop shows in every system: who is at work, and the cooking pot."""

from app.engine.characters.character import Character
from app.engine.items.cards import CardType
from app.engine.items.cooking import LARGEST_BATCH
from app.engine.items.holders import within_reach
from app.engine.items.views import items_view, my_travellers
from app.engine.travel.party import TravelRules
from app.engine.values import Json
from app.engine.views import Look, section


def crafter_of(look: Look) -> Character | None:
    """The hero that the subject names, or else the seat's first."""
    mine = my_travellers(look)
    return next((hero for hero in mine if hero.key == look.subject), mine[0] if mine else None)


def supplies(look: Look, crafter: Character, type: CardType) -> list[Json]:
    """By card, since no craft asks about quality."""
    found: dict[str, Json] = {}
    for item in items_view(look.world, within_reach(look.world, crafter)):
        if item["type"] == type:
            count = item["count"] + found.get(item["card"], {}).get("count", 0)
            found[item["card"]] = {**item, "count": count, "quality": 0}
    return list(found.values())


@section()
def workshop(look: Look) -> Json:
    world, crafter = look.world, crafter_of(look)
    if crafter is None:
        return {}
    rules = world.get(TravelRules)
    return {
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
