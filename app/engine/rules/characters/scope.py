"""What the references in a formula stand for in play."""

from collections.abc import Callable
from dataclasses import replace

from app.engine.dice.notation import Rolled, roll
from app.engine.dice.parser import names_in
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.campaign import rule_number
from app.engine.model.character import Character, has_open_numbers, travellers
from app.engine.model.events.characters import DividedByZero
from app.engine.model.fight import Fight
from app.engine.model.party import Party
from app.engine.rules.characters.stats import Numbers
from app.engine.rules.characters.vocabulary import TARGET
from app.engine.rules.visibility.line_of_fire import gap_between
from app.engine.rules.visibility.telling import mention


class Scope:
    """`@key` is the `character`'s. With no character it is the party's: the best among its travellers."""

    def __init__(
        self,
        state: State,
        character: Character | None = None,
        target: Character | None = None,
        **given: int | Callable[[], int],
    ) -> None:
        self.state, self.character, self.target = state, character, target
        self._given = given
        self._numbers: dict[int, Numbers] = {}

    def __call__(self, name: str) -> int:
        if name in self._given:
            if callable(given := self._given[name]):
                given = self._given[name] = given()
            return given
        if name in OF_THE_TABLE:
            return OF_THE_TABLE[name](self)
        if name.startswith(TARGET):
            return self._of(self.target)(name.removeprefix(TARGET)) if self.target else 0
        if name.startswith("rule."):
            return rule_number(self.state, name.removeprefix("rule.")) or 0
        if self.character:
            return self._of(self.character)(name)
        return max((self._of(hero)(name) for hero in _in_the_open(self.state)), default=0)

    def _of(self, character: Character) -> Numbers:
        if id(character) not in self._numbers:
            self._numbers[id(character)] = Numbers(self.state, character)
        return self._numbers[id(character)]

    def secrets_in(self, formula: str) -> tuple[str, ...]:
        """Its references to numbers that players may not know."""

        def is_secret(name: str) -> bool:
            if name in (*OF_THE_TABLE, "harder", "amount", "weapon") or name.startswith("rule."):
                return False
            owner = self.target if name.startswith(TARGET) else self.character
            return owner is not None and not has_open_numbers(owner)

        return tuple(filter(is_secret, names_in(formula)))

    def roll(self, game: Transaction, formula: str) -> Rolled:
        rolled = roll(formula, game.dice, self)
        if rolled.divided_by_zero or any(numbers.undefined for numbers in self._numbers.values()):
            tell_of_zero(game, formula, self.character)
        secret = self.secrets_in(formula)
        return replace(rolled, secret=secret) if secret else rolled


def tell_of_zero(game: Transaction, formula: str, character: Character | None) -> None:
    event = DividedByZero(formula=formula, character=mention(game, character) if character else None)
    game.emit(event, GM_ONLY)


def _in_the_open(state: State) -> list[Character]:
    return [hero for hero in travellers(state) if not hero.hidden]


def _round(scope: Scope) -> int:
    fight = scope.state.find(Fight)
    return fight.round if fight else 0


OF_THE_TABLE: dict[str, Callable[[Scope], int]] = {
    "distance": lambda scope: gap_between(scope.state, scope.character, scope.target) or 0,
    "round": _round,
    "day": lambda scope: scope.state.get(Party).day,
    "heroes": lambda scope: len(_in_the_open(scope.state)),
}


def party_roller(game: Transaction) -> Callable[[str], Rolled]:
    return lambda formula: Scope(game).roll(game, formula)
