"""D7: rounds outside a fight. They pass as their bearer walks a battle map or waits, and not on the road."""

from collections.abc import Callable

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json
from app.engine.model.character import Character
from app.engine.model.dungeon import DungeonRules
from app.engine.model.effect import Condition
from app.engine.rules.effects.conditions import end_conditions, suffer


def rounds_held(character: Character) -> int:
    """How long it must wait to move and act again."""
    return max((it.rounds or 0 for it in character.conditions if it.forbids), default=0)


def _age(game: Transaction, key: str, older: Callable[[Condition, int], Condition], why: Json) -> None:
    """`older` is given each condition that has rounds, and how many it has left."""
    character = game.get(Character, key)
    if all(it.rounds is None for it in character.conditions):
        return
    aged = tuple(it if it.rounds is None else older(it, it.rounds) for it in character.conditions)
    game.put(character.but(conditions=aged))
    for was, now in zip(character.conditions, aged, strict=True):
        for _ in range((was.rounds or 0) - (now.rounds or 0)):
            suffer(game, key, was)
    end_conditions(game, key, lambda it: it.rounds == 0, rule="D7", **why)


def count_steps(game: Transaction, key: str, steps: int) -> None:
    each = game.get(DungeonRules).round_steps

    def older(condition: Condition, left: int) -> Condition:
        rounds, rest = divmod(condition.steps + steps, each)
        return condition.but(rounds=max(0, left - rounds), steps=rest)

    _age(game, key, older, {"after": "steps", "steps": each})


def wait_until_free(game: Transaction, character: Character) -> None:
    rounds = rounds_held(character)
    _age(game, character.key, lambda it, left: it.but(rounds=max(0, left - rounds)), {"after": "waiting"})
