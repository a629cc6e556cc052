"""A hero in the making. The page sends its choices as the subject, and the rules say what follows."""

from pydantic import ValidationError
from typing_extensions import TypedDict

from app.engine.kernel.refusal import Invalid, Reason, why_not
from app.engine.kernel.text import Text
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.kit import Kit
from app.engine.model.talent import talents_of
from app.engine.rules.characters.carrying import outfitted
from app.engine.rules.characters.creation import HeroChoices, Spending
from app.engine.rules.characters.stats import stat
from app.engine.views.labels import Pictured, pictured
from app.engine.views.seat_view import SeatView, section
from app.engine.views.sheet import StatRow, stat_rows


class KitView(Pictured):
    text: Text
    talents: tuple[str, ...]
    stats: dict[str, int]
    cards: list[Pictured]


class BudgetView(TypedDict):
    group: str
    points: int | None
    most_in_one: int | None
    kept: bool
    left: int
    chosen: dict[str, int]
    most: dict[str, int]


class Creation(TypedDict):
    budgets: list[BudgetView]
    stats: dict[str, StatRow]
    talents: dict[str, Text]
    why_not: Reason | None


def _budget(spending: Spending) -> BudgetView:
    group, points, most_in_one, kept = spending.budget
    return BudgetView(
        group=group,
        points=points,
        most_in_one=most_in_one,
        kept=kept,
        left=spending.left,
        chosen=spending.values,
        most=spending.most,
    )


def _kit(state: State, kit: Kit) -> KitView:
    cards = (state.get(Card, key) for key in dict.fromkeys((*kit.equip, *kit.abilities, *kit.pack)))
    return {
        **pictured(kit),
        "text": kit.text,
        "talents": kit.talents,
        "stats": HeroChoices(stats=kit.stats).all_stats(state),
        "cards": [pictured(card) for card in cards],
    }


@section
def kits(view: SeatView) -> list[KitView]:
    return [_kit(view.world, kit.as_it_is_now(view.world)) for kit in view.world.all(Kit)]


@section
def creation(view: SeatView) -> Creation:
    world = view.world
    try:
        build = HeroChoices.model_validate_json(view.subject or "{}")
    except ValidationError:
        raise Invalid("bad_build") from None
    hero = Character(created=0, hp=0, stats=build.all_stats(world), talents=build.chosen_talents(world))
    if build.kit:
        hero = outfitted(world, hero, world.get(Kit, build.kit).as_it_is_now(world).equip, ())
    hero = hero.but(hp=stat(world, hero, "max_hp"))
    return {
        "budgets": [_budget(spending) for spending in build.spendings(world)],
        "stats": stat_rows(world, hero),
        "talents": {key: talent.text for key, talent in talents_of(world).items()},
        "why_not": why_not(lambda: build.require_within_budgets(world)),
    }
