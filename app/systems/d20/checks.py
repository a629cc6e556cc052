"""A1, A2, A4: a d20 plus modifiers. A 1 and a 20 move the total, and neither decides by itself."""

from bisect import bisect_right
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from app.engine.kernel.dice_source import Roll
from app.engine.kernel.lazy import cached_property
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.parts import Term
from app.engine.model.system import CheckResult
from app.engine.rules.characters.builds import by_build
from app.engine.rules.characters.stats import stat
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d20.events import Checked, ThrownFields
from app.systems.d20.experience import earn_stroke
from app.systems.d20.rules import D20Rules

SIDES = 20
FACES = range(1, SIDES + 1)

# The parts of a sum, each with the name that the log gives it.
Terms = tuple[tuple[str, int], ...]
_amount = itemgetter(1)


def added(terms: Terms) -> int:
    return sum(map(_amount, terms))


def listed(terms: Terms) -> list[Term]:
    return [{"name": name, "amount": amount} for name, amount in terms if amount]


def ranks(state: State, character: Character, *names: str) -> Terms:
    return tuple((name, stat(state, character, name)) for name in names)


def quality(rules: D20Rules, total: int) -> int:
    """A4: by the table, and on past its end by even steps."""
    beyond = max(0, total - rules.quality_table[-1])
    return bisect_right(rules.quality_table, total) + beyond // rules.quality_step


@dataclass(frozen=True)
class Check:
    rules: D20Rules
    # The skill that a 1 earns a stroke in.
    skill: str
    terms: Terms

    def swing(self, face: int) -> Terms:
        """What a 1 takes off the total, or a 20 adds to it."""
        if face == 1:
            return (("fumble", -self.rules.fumble_penalty),)
        return (("lucky", self.rules.lucky_bonus),) if face == SIDES else ()

    @cached_property
    def _totals(self) -> list[int]:
        return [face + added(self.swing(face)) + added(self.terms) for face in FACES]

    def total(self, face: int) -> int:
        return self._totals[face - 1]

    def totals_meeting(self, number: int) -> list[int]:
        return [total for total in self._totals if total >= number]

    def chance(self, number: int) -> float:
        return len(self.totals_meeting(number)) / SIDES

    def roll(self, game: Transaction) -> "Thrown":
        die = game.dice.roll(SIDES)
        return Thrown(self, die, self.total(die.face))


class Thrown(NamedTuple):
    check: Check
    die: Roll
    total: int

    @property
    def quality(self) -> int:
        return quality(self.check.rules, self.total)

    def told(self) -> ThrownFields:
        terms = listed((*self.check.terms, *self.check.swing(self.die.face)))
        return {**self.die.told(), "skill": self.check.skill, "terms": terms, "total": self.total}

    def teach(self, game: Transaction, key: str) -> None:
        """A2: a 1 earns a stroke, whatever came of the check. It follows the roll in the log."""
        if self.die.face == 1:
            earn_stroke(game, key, self.check.skill)


@by_build
def skill_check(state: State, character: Character, skill: str, *helped_by: str) -> Check:
    return Check(state.get(D20Rules), skill, ranks(state, character, *helped_by, skill))


def roll_against(game: Transaction, character: Character, check: Check, needs: int, rule: str) -> CheckResult:
    thrown = check.roll(game)
    success = thrown.total >= needs
    tell(
        game,
        Checked(
            character=mention(game, character),
            **thrown.told(),
            needs=needs,
            success=success,
            quality=thrown.quality,
            rule=rule,
        ),
    )
    thrown.teach(game, character.key)
    return CheckResult(success, thrown.total - needs)
