"""Conditions over time. Rounds pass only in a fight, so one laid on the road waits for the next."""

from collections.abc import Callable

from app.engine.dice.notation import Rolled, roll
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character, everyone
from app.engine.model.effect import Condition
from app.engine.model.events.effects import ConditionBegan, ConditionEnded, EffectDamage
from app.engine.model.fight import Fight
from app.engine.rules.characters.health import keep_within_limits, wound, wound_of
from app.engine.rules.visibility.telling import mention, tell


def hurt(game: Transaction, key: str, rolled: Rolled, source: Text | None) -> None:
    """F9: armour does not lessen an effect's damage."""
    wound(
        game,
        EffectDamage(
            **wound_of(game, key, max(0, rolled.total)), source=source, roll=rolled.told(), rule="F9"
        ),
    )


def lay_condition(
    game: Transaction, character: Character, condition: Condition, rolled: Rolled | None = None
) -> None:
    """The same one again starts afresh and does not stack."""
    others = [
        other
        for other in character.conditions
        if (other.name, other.stat) != (condition.name, condition.stat)
    ]
    game.put(character.but(conditions=(*others, condition)))
    began = ConditionBegan(
        character=mention(game, character),
        source=condition.name,
        stat=condition.stat,
        amount=condition.amount,
        damage=condition.damage,
        rounds=condition.rounds,
        rule="F9",
    )
    tell(game, began.but(roll=rolled.told()) if rolled else began)
    keep_within_limits(game, character.key)


def end_conditions(game: Transaction, key: str, is_over: Callable[[Condition], bool]) -> None:
    character = game.get(Character, key)
    ended = [condition for condition in character.conditions if is_over(condition)]
    if not ended:
        return
    game.put(character.but(conditions=tuple(it for it in character.conditions if not is_over(it))))
    for name in {str(condition.name): condition.name for condition in ended}.values():
        tell(game, ConditionEnded(character=mention(game, character), source=name))
    keep_within_limits(game, key)


def _a_round_older(condition: Condition) -> Condition:
    if condition.rounds is None:
        return condition
    passed = condition.counting or condition.damage is not None
    return condition.but(rounds=condition.rounds - passed, counting=True)


def tick_conditions(game: Transaction) -> None:
    """A round begins. Damage may kill here, so the caller must look again at who is standing."""
    for key in game.get(Fight).order:
        character = game.get(Character, key)
        game.put(character.but(conditions=tuple(map(_a_round_older, character.conditions))))
        for condition in character.conditions:
            if condition.damage is not None and game.get(Character, key).alive:
                hurt(game, key, roll(condition.damage, game.dice), condition.name)
        end_conditions(game, key, lambda condition: condition.rounds == 0)


def end_fight_conditions(game: Transaction, key: str) -> None:
    """Whatever is counted in rounds ends when its bearer leaves the fight, and so does a turn taken over."""
    game.put(game.get(Character, key).but(taken_over=False))
    end_conditions(game, key, lambda condition: condition.rounds is not None)


def refresh_characters(game: Transaction) -> None:
    """T8: a new day ends every condition, and forgets the potions drunk and the abilities used."""
    for character in everyone(game):
        game.put(character.but(potions=0, used={}))
        end_conditions(game, character.key, lambda _: True)
