"""The system's formulas and numbers. A formula that is empty leaves that part of the game to the table."""

from types import MappingProxyType
from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from app.engine.dice.notation import OptionalFormula
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.values import Count
from app.engine.model.campaign import Band, RuleSet
from app.engine.rules.characters.vocabulary import AIMED, IN_PLAY

RuleFormula = Annotated[
    OptionalFormula, BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)
]


class CustomRules(RuleSet):
    entity = "system_rules"
    formula_words = MappingProxyType(
        {
            "check": (*IN_PLAY, "skill", "harder"),
            "initiative": IN_PLAY,
            "steps": IN_PLAY,
            "actions": IN_PLAY,
            "to_hit": AIMED,
            "damage": (*AIMED, "weapon"),
        }
    )

    check: RuleFormula = None
    bands: Annotated[tuple[Band, ...], Field(max_length=12)] = ()
    initiative: RuleFormula = None
    steps: RuleFormula = None
    actions: RuleFormula = None
    to_hit: RuleFormula = None
    damage: RuleFormula = None
    # At creation, 0 is no limit. Later, a cost of 0 means that it cannot be bought.
    attribute_points: Count
    skill_points: Count
    creation_talents: Count
    attribute_cost: Count
    skill_cost: Count
    talent_cost: Count
    luck_default: Count

    @field_validator("bands")
    @classmethod
    def _in_order(cls, bands: tuple[Band, ...]) -> tuple[Band, ...]:
        if len({band.lowest for band in bands}) < len(bands):
            raise ValueError(Invalid("bands_overlap"))
        return tuple(sorted(bands, key=lambda band: band.lowest))

    def band_of(self, total: int) -> Band | None:
        """The first band takes whatever is below it too."""
        return next(
            (band for band in reversed(self.bands) if band.lowest <= total),
            self.bands[0] if self.bands else None,
        )

    def passes(self, total: int) -> bool:
        band = self.band_of(total)
        return band.success if band else total > 0
