"""The system's numbers and switches. Their values are in `rules/d12/`."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.kernel.values import Count, Positive
from app.engine.model.campaign import RuleSet


class D12Rules(RuleSet):
    entity = "system_rules"
    check_base: Positive
    will_divisor: Positive
    madness_limit: Positive
    madness_after_success: Count
    madness_after_failure: Count
    attribute_points: Count
    attribute_default: Positive
    attribute_max: Positive
    skill_max: Positive
    skill_points: Count
    skill_max_at_creation: Count
    hp_base: Positive
    hp_per_endurance: Count
    ap_base: Count
    ap_agility_divisor: Positive
    step_ap: Positive
    inventory_ap: Count
    range_penalty: Count
    crit_base: Positive
    shield_ap: Literal["round", "next_turn"]
    # The Alchemy that it takes to mix two components, three, and so on.
    alchemy_skills: Annotated[tuple[Count, ...], Field(min_length=1, max_length=9)]
    identical_components: Positive
    potion_limit: Count
    smithing_bonus: Count
