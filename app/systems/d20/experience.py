"""A2, A3: strokes and prices. Kopecks are a character's `points`; a stroke is one bound to a skill."""

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.stat import in_group
from app.engine.model.system import Price
from app.engine.rules.characters.stats import rank
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d20.events import StrokeEarned
from app.systems.d20.rules import D20Rules


def _counter(skill: str) -> str:
    return f"strokes_{skill}"


def strokes(character: Character, skill: str) -> int:
    return character.counters.get(_counter(skill), 0)


def rank_price(state: State, character: Character, skill: str) -> Price:
    """Strokes first. It goes by the rank that was learnt, not by what gear adds to it."""
    cost = max(0, rank(state, character, skill)) + state.get(D20Rules).rank_cost_base
    used = min(cost, strokes(character, skill))
    return Price(cost - used, _counter(skill), used)


def earn_stroke(game: Transaction, key: str, skill: str) -> None:
    """A bestiary monster is gone with its fight, and learns nothing."""
    character, earned = game.get(Character, key), game.get(D20Rules).strokes_per_fumble
    if character.monster or skill not in in_group(game, "skill") or not earned:
        return
    count = strokes(character, skill) + earned
    game.put(character.but(counters={**character.counters, _counter(skill): count}))
    tell(game, StrokeEarned(character=mention(game, character), skill=skill, strokes=count, rule="A2"))
