"""C3: madness, and the Will check at its limit."""

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.rules.visibility.telling import tell, tell_numbers
from app.systems.d12.checks import skill_check
from app.systems.d12.rules import D12Rules


def madness(state: State, character: Character) -> int:
    """Never above the limit, which the GM may have lowered since."""
    return min(character.counters.get("madness", 0), state.get(D12Rules).madness_limit)


def _with_madness(character: Character, value: int) -> Character:
    return character.but(counters={**character.counters, "madness": value})


def madden(game: Transaction, character: Character, amount: int, how: Json) -> None:
    """A negative amount soothes. Whatever goes past the limit is lost: there is one check."""
    rules, before = game.get(D12Rules), madness(game, character)
    value = max(0, min(before + amount, rules.madness_limit))
    character = game.put(_with_madness(character, value))
    numbers = {"before": before, "value": value, "limit": rules.madness_limit}
    tell_numbers(game, "madness", character, numbers, amount=amount, **{**how, "rule": "C3"})
    if amount <= 0 or value < rules.madness_limit:
        return
    held = skill_check(game, character, "will").roll(game, "check", character, "C3")
    value = min(rules.madness_after_success if held else rules.madness_after_failure, value - 1)
    game.put(_with_madness(character, value).but(possessed=character.possessed or not held))
    tell(game, "madness_held" if held else "madness_broke", character=character, value=value, rule="C3")
