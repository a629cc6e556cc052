"""Checks outside the course of a fight: rolled from a sheet, or asked of several heroes at once."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from app.engine.kernel.decisions import Decision, Step, Steps
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Name, Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.effect import Harder
from app.engine.model.events.characters import CheckAsked
from app.engine.model.stat import stat_title
from app.engine.model.system import CheckOdds, rollable, sheets_of
from app.engine.rules.characters.acting import CharacterAction, ForSome
from app.engine.rules.characters.asking import CharacterQuestion
from app.engine.rules.visibility.telling import mention, tell


def require_rollable(state: State, skill: str) -> None:
    if not sheets_of(state).has_checks(state):
        raise Refusal("no_check_rule", field="skill")
    if skill not in rollable(state):
        raise Invalid("not_rollable", field="skill", name=stat_title(state, skill))


class AfterRoll(Step):
    """What follows from one character's check. `character` is filled in with whoever rolled."""

    character: str = ""


class CheckDetails(TypedDict):
    skill: str
    harder: int
    source: Text | None
    check: NotRequired[CheckOdds]


class AskedCheck(CharacterQuestion):
    stored_as = "check"
    kind = "check"
    options = ("roll",)

    who: Key
    skill: Key
    harder: int = 0
    source: Text | None = None
    passed: Steps = ()
    failed: Steps = ()

    @property
    def character(self) -> str:
        return self.who

    def stands(self, state: State) -> bool:
        character = state.find(Character, self.who)
        return character is not None and character.is_up and self.skill in rollable(state)

    def details(self, state: State, seat: Seat) -> CheckDetails:
        character = state.get(Character, self.who)
        shown: CheckDetails = {"skill": self.skill, "harder": self.harder, "source": self.source}
        if character.side == "party" or seat.is_gm:
            shown["check"] = sheets_of(state).odds(state, character, self.skill, self.harder)
        return shown

    def answered(self, game: Transaction, option: str) -> None:
        sheets, character = sheets_of(game), game.get(Character, self.who)
        success = sheets.check(game, character, self.skill, "", self.harder).success
        steps = self.passed if success else self.failed
        game.then(*(step.but(character=self.who) if isinstance(step, AfterRoll) else step for step in steps))


class AfterChecks(Step):
    """Holds back what follows until the last of these decisions is answered, by moving on to the next."""

    stored_as = "after_checks"

    decisions: tuple[Key, ...]
    then: Steps

    def run(self, game: Transaction) -> None:
        waiting = next(filter(None, (game.find(Decision, key) for key in self.decisions)), None)
        if waiting is None:
            game.then(*self.then)
        else:
            game.put(waiting.but(then=(*waiting.then, self)))


def ask_checks(
    game: Transaction,
    keys: Sequence[str],
    skill: str,
    harder: int = 0,
    source: Text | None = None,
    passed: Sequence[Step] = (),
    failed: Sequence[Step] = (),
) -> None:
    """Ask them all at once. Each result runs its own steps, and those already waiting run after the last."""
    require_rollable(game, skill)
    asked = []
    for key in keys:
        asked.append(game.new_key(Decision, "d"))
        steps = {"passed": tuple(passed), "failed": tuple(failed)}
        game.ask(AskedCheck(who=key, skill=skill, harder=harder, source=source, **steps))
    if asked:
        first = game.get(Decision, asked[0])
        game.put(first.but(then=(AfterChecks(decisions=tuple(asked), then=first.then),)))


class AskCheck(ForSome):
    """Ask `characters`, or with none every traveller, for a check that may be `harder` than usual."""

    type = "ask_check"

    skill: Key
    harder: Harder = 0
    reason: Name | None = None

    def run(self, game: Transaction) -> None:
        chosen = [character for character in self.chosen(game) if not character.down]
        if not chosen:
            raise Refusal("actor_down")
        ask_checks(game, [character.key for character in chosen], self.skill, self.harder, self.reason)
        for character in chosen:
            tell(game, CheckAsked(character=mention(game, character), skill=self.skill, source=self.reason))


class RollCheck(CharacterAction):
    """Roll a check with one of the character's skills or attributes."""

    type = "roll_check"

    skill: Key
    harder: Harder = 0

    def act(self, game: Transaction, character: Character) -> None:
        require_rollable(game, self.skill)
        sheets_of(game).check(game, character, self.skill, "", self.harder)
