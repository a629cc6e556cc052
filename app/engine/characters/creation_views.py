"""A hero in the making. The page sends its choices as the subject, and the rules say what follows."""

from pydantic import ValidationError

from app.engine.characters.character import Character
from app.engine.characters.creation import Build
from app.engine.characters.growth import Kit
from app.engine.characters.sheet_views import stat_rows
from app.engine.items.cards import Card
from app.engine.items.gear import outfitted
from app.engine.refusal import Invalid, why_not
from app.engine.values import Json
from app.engine.views import Look, section
from app.engine.world import State


def _kit(state: State, kit: Kit) -> Json:
    cards = (state.get(Card, key) for key in dict.fromkeys((*kit.equip, *kit.abilities, *kit.pack)))
    return {
        **kit.model_dump(include={"key", "name", "text", "icon", "talents"}),
        "stats": Build(stats=kit.stats).all_stats(state),
        "cards": [card.model_dump(include={"name", "icon"}) for card in cards],
    }


@section()
def kits(look: Look) -> list[Json]:
    return [_kit(look.world, kit.as_it_is_now(look.world)) for kit in look.world.all(Kit)]


@section()
def creation(look: Look) -> Json:
    world = look.world
    try:
        build = Build.model_validate_json(look.subject or "{}")
    except ValidationError:
        raise Invalid("bad_build") from None
    hero = Character(created=0, hp=0, stats=build.all_stats(world), talents=build.talents)
    if build.kit:
        hero = outfitted(world, hero, world.get(Kit, build.kit).as_it_is_now(world).equip, ())
    return {
        "budgets": [
            {**spending.budget._asdict(), "left": spending.left, "chosen": spending.values}
            for spending in build.spendings(world)
        ],
        "stats": stat_rows(world, hero),
        "why_not": why_not(lambda: build.require_within_budgets(world)),
    }
