"""B4–B7, B12, B13: the blows that make up an attack, each with its check and its damage."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Literal, get_args

from app.engine.kernel.refusal import Refusal, why_not
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.rules.characters.carrying import drawn
from app.systems.d20.cards import Arm, ammunition_left, weapons
from app.systems.d20.checks import Check, Terms, added, listed, quality, ranks
from app.systems.d20.events import DamageSum
from app.systems.d20.pools import Hand, Style, arms_in
from app.systems.d20.rules import D20Rules

Way = Literal["main", "both", "shield", "punch", "fists", "kick"]
WAYS: tuple[Way, ...] = get_args(Way)
HELD_WAYS: tuple[Way, ...] = ("main", "both", "shield")

# The style that each way of attacking belongs to, and the hands that it strikes with.
STRIKES: dict[Way, tuple[Style, tuple[Hand, ...]]] = {
    "main": ("weapon", ("main",)),
    "shield": ("weapon", ("off",)),
    "both": ("two_weapons", ("main", "off")),
    "punch": ("fist", ("main",)),
    "fists": ("fists", ("main", "off")),
    "kick": ("kicks", ("main",)),
}


@dataclass(frozen=True)
class Blow:
    hand: Hand
    arm: Arm
    check: Check
    # What joins the quality of the hit before the multiplier, and what is added after it.
    edge: Terms
    force: Terms
    percent_more: int

    def damage(self, total: int, share: Fraction = Fraction(1)) -> int:
        """Rounded down once, at the end."""
        hit = (quality(self.check.rules, total) + added(self.edge)) * self.arm.card.multiplier
        return math.floor((hit + added(self.force)) * Fraction(100 + self.percent_more, 100) * share)

    def span(self, totals: list[int]) -> tuple[int, int] | None:
        return (self.damage(min(totals)), self.damage(max(totals))) if totals else None

    def formula(self, total: int, share: Fraction) -> DamageSum:
        return {
            "quality": quality(self.check.rules, total),
            "edge": listed(self.edge),
            "multiplier": self.arm.card.multiplier,
            "force": listed(self.force),
            "percent_more": self.percent_more,
            "percent_through": int(share * 100),
        }

    @property
    def rule(self) -> str:
        return "B6" if self.arm.shoots else "B5" if self.arm.card.hands else "B7"


def _penalties(rules: D20Rules, actor: Character, way: Way, hand: Hand) -> Terms:
    if way == "shield":
        return (("shield_blow", -rules.shield_penalty),)
    if way not in ("both", "fists"):
        return ()
    relief = min(rules.style_relief, rules.two_weapon_penalty) if "two_weapon_style" in actor.talents else 0
    clumsy = hand == "off" and "ambidexterity" not in actor.talents
    return (
        ("two_weapons", -rules.two_weapon_penalty),
        ("two_weapon_style", relief),
        ("off_hand", -rules.off_hand_penalty if clumsy else 0),
    )


def _blow(state: State, actor: Character, way: Way, hand: Hand, arm: Arm) -> Blow:
    rules, card = state.get(D20Rules), arm.card
    to_hit = ranks(state, actor, "perception" if arm.shoots else "dexterity", card.skill)
    check = Check(rules, card.skill, (*to_hit, *_penalties(rules, actor, way, hand)))
    edge: Terms = (("weapon_quality", arm.quality),)
    if card.ammunition:
        piece = drawn(actor.pack, card.ammunition)[0].quality if ammunition_left(actor, arm) else 0
        return Blow(hand, arm, check, (*edge, ("ammunition_quality", piece)), (), 0)
    force = ranks(state, actor, "strength", "weightlifting")
    return Blow(hand, arm, check, edge, force, rules.two_handed_percent if card.hands == 2 else 0)


def meant_by(state: State, actor: Character, way: Way) -> Way:
    """A main hand with no weapon in it is a fist."""
    return "punch" if way == "main" and not weapons(state, actor) else way


def blows(state: State, actor: Character, way: Way) -> list[Blow]:
    """Main hand first, whether or not each has an action left."""
    style, hands = STRIKES[way]
    arms = arms_in(state, actor, style)
    if any(hand not in arms for hand in hands):
        raise Refusal({"shield": "holds_no_shield", "both": "needs_two_weapons"}.get(way, "holds_no_weapon"))
    return [_blow(state, actor, way, hand, arms[hand]) for hand in hands]


def armed_for(state: State, actor: Character) -> list[Way]:
    """The ways of attacking that what is in the hands allows."""
    return [way for way in WAYS if not why_not(partial(blows, state, actor, way))]
