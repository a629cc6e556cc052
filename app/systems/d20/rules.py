"""The system's numbers and switches. Their values are in `rules/d20/`."""

from itertools import pairwise
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.engine.kernel.values import Count, Positive
from app.engine.model.campaign import RuleSet


def _rising(numbers: tuple[int, ...]) -> tuple[int, ...]:
    if any(low >= high for low, high in pairwise(numbers)):
        raise ValueError("each number must be above the one before")
    return numbers


Rising = Annotated[tuple[Positive, ...], Field(min_length=1, max_length=50), AfterValidator(_rising)]
Small = Annotated[int, Field(strict=True, ge=0, le=1000)]


class D20Rules(RuleSet):
    entity = "system_rules"
    fumble_penalty: Small
    lucky_bonus: Small
    strokes_per_fumble: Small
    rank_cost_base: Small
    talent_cost: Count
    quality_table: Rising
    quality_step: Positive
    attribute_points: Small
    skill_points: Small
    creation_max: Small
    creation_talents: Small
    attribute_max: Small
    skill_max: Small
    hp_base: Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
    luck_default: Small
    difficulties: Rising
    ordinary_difficulty: Small
    initiative: Literal["each_round", "once"]
    extra_action_ranks: Rising
    two_handed_percent: Small
    item_quality_max: Small
    ac_base: Small
    push_percent: Annotated[int, Field(strict=True, ge=0, le=100)]
    push_full_ratio: Annotated[int, Field(strict=True, ge=1, le=1000)]
    deflect_penalty: Small
    shield_penalty: Small
    two_weapon_penalty: Small
    off_hand_penalty: Small
    style_relief: Small
    aim_motionless: Small
    aim_moving: Small
    aim_by_sound: Small
    move_steps: Annotated[int, Field(strict=True, ge=1, le=60)]
