"""C1: a d12 against 12 less the skill. No face succeeds or fails by itself."""

from dataclasses import dataclass

from app.engine.kernel.lazy import cached_property
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.parts import Term
from app.engine.rules.characters.builds import by_build
from app.engine.rules.characters.stats import stat
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d12.events import CheckEvent, CheckFields, CheckRoll
from app.systems.d12.rules import D12Rules

SIDES = 12


class ShownCheck(CheckFields):
    chance: float


@dataclass(frozen=True)
class Check:
    skill: str
    base: int
    # What moves the target from the base, each with the name that the log gives it.
    terms: tuple[tuple[str, int], ...]

    @cached_property
    def needs(self) -> int:
        return self.base + sum(amount for _, amount in self.terms)

    @cached_property
    def chance(self) -> float:
        return max(0, min(SIDES, SIDES + 1 - self.needs)) / SIDES

    def harder(self, name: str, amount: int) -> "Check":
        return Check(self.skill, self.base, (*self.terms, (name, amount))) if amount else self

    def told(self) -> CheckFields:
        terms: list[Term] = [{"name": name, "amount": amount} for name, amount in self.terms]
        return {"skill": self.skill, "base": self.base, "terms": terms, "needs": self.needs}

    def shown(self) -> ShownCheck:
        return {**self.told(), "chance": self.chance}

    def roll(self, game: Transaction, character: Character) -> CheckRoll:
        die = game.dice.roll(SIDES)
        return {
            **self.told(),
            **die.told(),
            "character": mention(game, character),
            "success": die.face >= self.needs,
        }


def passes(game: Transaction, check: CheckEvent) -> bool:
    """Tell the table of a check that has been rolled, and say how it went."""
    tell(game, check)
    return check.success


@by_build
def skill_check(state: State, character: Character, skill: str) -> Check:
    return Check(skill, state.get(D12Rules).check_base, ((skill, -stat(state, character, skill)),))
