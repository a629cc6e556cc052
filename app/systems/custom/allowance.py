"""G4: the steps and the actions that a fighter has in a turn."""

from typing import Literal, get_args

from pydantic import Field

from app.engine.dice.notation import span
from app.engine.dice.parser import parse
from app.engine.dice.tree import pools
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import LARGEST, Number
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import Fighter
from app.engine.model.system import RolledEffect
from app.engine.rules.characters.scope import Scope
from app.engine.rules.visibility.telling import mention, tell, tell_numbers
from app.systems.custom.events import ActionsChanged, Allowed
from app.systems.custom.rules import CustomRules

Allowance = Literal["steps", "actions"]
ALLOWANCES: tuple[Allowance, ...] = get_args(Allowance)


class CustomFighter(Fighter):
    # Since its last turn ended. Counting up lets a change of the formula or of a stat tell at once.
    spent: dict[Allowance, Number] = Field(default_factory=dict)
    # What a formula with dice has given for this turn.
    rolled: dict[Allowance, Number] = Field(default_factory=dict)


def left_of(state: State, key: str, name: Allowance) -> int | None:
    """None where the GM has set no limit."""
    fighter, formula = state.get(CustomFighter, key), getattr(state.get(CustomRules), name)
    if formula is None:
        return None
    least, _ = span(formula, Scope(state, state.get(Character, key)))
    whole = fighter.rolled.get(name, least) if pools(parse(formula)) else least
    return max(0, whole - fighter.spent.get(name, 0))


def roll_allowances(game: Transaction, character: Character) -> None:
    rolled: dict[Allowance, int] = {}
    for name in ALLOWANCES:
        if (formula := getattr(game.get(CustomRules), name)) and pools(parse(formula)):
            thrown = Scope(game, character).roll(game, formula)
            rolled[name] = thrown.total
            tell_numbers(
                game, Allowed(character=mention(game, character), name=name, roll=thrown.told(), rule="G4")
            )
    game.put(game.get(CustomFighter, character.key).but(rolled=rolled))


def require_action(state: State, key: str, count: int = 1) -> None:
    if (left := left_of(state, key, "actions")) is not None and left < count:
        raise Refusal("no_action_left")


def spend(game: Transaction, key: str, name: Allowance, count: int = 1) -> None:
    fighter = game.get(CustomFighter, key)
    spent = max(-LARGEST, min(LARGEST, fighter.spent.get(name, 0) + count))
    game.put(fighter.but(spent={**fighter.spent, name: spent}))


def lose_actions(game: Transaction, rolled: RolledEffect) -> None:
    """From this turn if it is acting, and otherwise from its next."""
    if game.find(CustomFighter, rolled.bearer.key) and rolled.amount:
        spend(game, rolled.bearer.key, "actions", rolled.amount)
        tell(
            game,
            ActionsChanged(character=mention(game, rolled.bearer), change=-rolled.amount, **rolled.cause),
        )
