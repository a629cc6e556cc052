"""B4–B7, B12, B13: the blows that make up an attack, each with its check and its damage."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Literal, get_args

from app.engine.kernel.refusal import Refusal, why_not
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.rules.characters.builds import by_build
from app.systems.d20.cards import Arm, weapons
from app.systems.d20.checks import Check, Terms, added, listed, quality, ranks
from app.systems.d20.events import DamageSum
from app.systems.d20.pools import Hand, Style, actions_a_round, arms_in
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
    # How many of them a round holds.
    pool: int
    check: Check
    # What joins the quality of the hit before the multiplier, and what is added after it.
    edge: Terms
    force: Terms
    percent_more: int
    _expected: dict[int, int] = field(default_factory=dict, compare=False, repr=False)

    def damage(self, total: int, share: Fraction = Fraction(1)) -> int:
        """Rounded down once, at the end. A Strength below 0 may bring it to nothing, but never heals."""
        hit = (quality(self.check.rules, total) + added(self.edge)) * self.arm.card.multiplier
        hundredths = max(0, hit + added(self.force)) * (100 + self.percent_more)
        return hundredths * share.numerator // (100 * share.denominator)

    def over_all_faces(self, ac: int) -> int:
        """The damage of all the faces that hit, added up."""
        if ac not in self._expected:
            self._expected[ac] = sum(map(self.damage, self.check.totals_meeting(ac)))
        return self._expected[ac]

    def span(self, totals: list[int]) -> tuple[int, int] | None:
        return (self.damage(min(totals)), self.damage(max(totals))) if totals else None

    def formula(self, total: int, share: Fraction) -> DamageSum:
        return {
            "quality": quality(self.check.rules, total),
            "edge": listed(self.edge),
            "multiplier": self.arm.card.multiplier,
            "force": listed(self.force),
            "percent_more": self.percent_more,
            "percent_through": 100 * share.numerator // share.denominator,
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


def _best_piece(actor: Character, arm: Arm) -> int:
    """The quality of the ammunition that it would shoot next."""
    wanted = arm.card.ammunition
    return max([pile.quality for pile in actor.pack if pile.card == wanted], default=0) if wanted else 0


@by_build
def _blow(state: State, actor: Character, way: Way, hand: Hand, piece: int) -> Blow:
    arm = arms_in(state, actor, STRIKES[way][0])[hand]
    rules, card = state.get(D20Rules), arm.card
    to_hit = ranks(state, actor, "perception" if arm.shoots else "dexterity", card.skill)
    check = Check(rules, card.skill, (*to_hit, *_penalties(rules, actor, way, hand)))
    pool = actions_a_round(state, actor, arm)
    edge: Terms = (("weapon_quality", arm.quality),)
    if card.ammunition:
        return Blow(hand, arm, pool, check, (*edge, ("ammunition_quality", piece)), (), 0)
    force = ranks(state, actor, "strength", "weightlifting")
    return Blow(hand, arm, pool, check, edge, force, rules.two_handed_percent if card.hands == 2 else 0)


def meant_by(state: State, actor: Character, way: Way) -> Way:
    """A main hand with no weapon in it is a fist."""
    return "punch" if way == "main" and not weapons(state, actor) else way


def blows(state: State, actor: Character, way: Way) -> list[Blow]:
    """Main hand first, whether or not each has an action left."""
    style, hands = STRIKES[way]
    arms = arms_in(state, actor, style)
    if hands[0] not in arms or hands[-1] not in arms:
        raise Refusal({"shield": "holds_no_shield", "both": "needs_two_weapons"}.get(way, "holds_no_weapon"))
    return [_blow(state, actor, way, hand, _best_piece(actor, arms[hand])) for hand in hands]


@by_build
def armed_for(state: State, actor: Character) -> list[Way]:
    """The ways of attacking that what is in the hands allows."""
    return [way for way in WAYS if not why_not(partial(blows, state, actor, way))]
