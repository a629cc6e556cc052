"""C3: madness, and the Will check at its limit."""

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.parts import Cause
from app.engine.model.system import RolledEffect
from app.engine.rules.characters.health import keep_within_limits
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d12.checks import passes, skill_check
from app.systems.d12.events import Checked, Maddened, MadnessBroke, MadnessHeld
from app.systems.d12.rules import D12Rules


def madness(state: State, character: Character) -> int:
    """Never above the limit, which the GM may have lowered since."""
    return min(character.counters.get("madness", 0), state.get(D12Rules).madness_limit)


def _with_madness(character: Character, value: int) -> Character:
    return character.but(counters={**character.counters, "madness": value})


def madden(game: Transaction, rolled: RolledEffect) -> None:
    """A negative amount soothes. Whatever goes past the limit is lost: there is one check."""
    character, amount = rolled.bearer, rolled.amount
    rules, before = game.get(D12Rules), madness(game, character)
    value = max(0, min(before + amount, rules.madness_limit))
    character = game.put(_with_madness(character, value))
    cause: Cause = {**rolled.cause, "rule": "C3"}
    tell(
        game,
        Maddened(
            character=mention(game, character),
            before=before,
            value=value,
            limit=rules.madness_limit,
            amount=amount,
            **cause,
        ),
    )
    if amount > 0 and value >= rules.madness_limit:
        _check_will(game, character, value)
    # A stat's formula may read madness.
    keep_within_limits(game, character.key)


def _check_will(game: Transaction, character: Character, value: int) -> None:
    rules = game.get(D12Rules)
    held = passes(game, Checked(**skill_check(game, character, "will").roll(game, character), rule="C3"))
    value = min(rules.madness_after_success if held else rules.madness_after_failure, value - 1)
    game.put(_with_madness(character, value).but(possessed=character.possessed or not held))
    tell(
        game,
        (MadnessHeld if held else MadnessBroke)(character=mention(game, character), value=value, rule="C3"),
    )
