"""A hero in the making. The page sends its choices as the subject, and the rules say what follows."""

from pydantic import ValidationError

from app.engine.kernel.refusal import Invalid, why_not
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.kit import Kit
from app.engine.rules.characters.carrying import outfitted
from app.engine.rules.characters.creation import Build
from app.engine.views.seat_view import SeatView, section
from app.engine.views.sheet import stat_rows


def _kit(state: State, kit: Kit) -> Json:
    cards = (state.get(Card, key) for key in dict.fromkeys((*kit.equip, *kit.abilities, *kit.pack)))
    return {
        **kit.model_dump(include={"key", "name", "text", "icon", "talents"}),
        "stats": Build(stats=kit.stats).all_stats(state),
        "cards": [card.model_dump(include={"name", "icon"}) for card in cards],
    }


@section
def kits(view: SeatView) -> list[Json]:
    return [_kit(view.world, kit.as_it_is_now(view.world)) for kit in view.world.all(Kit)]


@section
def creation(view: SeatView) -> Json:
    world = view.world
    try:
        build = Build.model_validate_json(view.subject or "{}")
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
