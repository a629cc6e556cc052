"""Laying and ending conditions, and counting their rounds in a fight."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character, everyone
from app.engine.model.effect import Condition
from app.engine.model.events.effects import ConditionBegan, ConditionEnded, EffectDamage
from app.engine.model.events.parts import Cause
from app.engine.model.fight import Fight
from app.engine.rules.characters.health import keep_within_limits, wound, wound_of
from app.engine.rules.characters.pools import refill_pools
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.trigger_queue import rearm
from app.engine.rules.visibility.telling import mention, tell


def hurt(game: Transaction, key: str, amount: int, cause: Cause, by: str | None = None) -> None:
    """F9: armour does not lessen an effect's damage."""
    wound(game, EffectDamage(**wound_of(game, key, amount), **cause), by)


def _is_still_to_act(state: State, key: str) -> bool:
    fight = state.find(Fight)
    if fight is None or not fight.round or key not in fight.order:
        return False
    return fight.turn not in fight.order or fight.order.index(key) > fight.order.index(fight.turn)


def lay_condition(game: Transaction, character: Character, condition: Condition, cause: Cause) -> None:
    """The same one again starts afresh and does not stack."""
    others = [other for other in character.conditions if not other.is_like(condition)]
    if condition.takes_a_turn and _is_still_to_act(game, character.key):
        condition = condition.but(counting=True)
    game.put(character.but(conditions=(*others, condition)))
    told = {name: getattr(condition, name) for name in ("stat", "amount", "damage", "rounds")}
    told |= condition.model_dump(include={"modifiers", "forbids", "until_ended"}, exclude_defaults=True)
    tell(game, ConditionBegan(character=mention(game, character), **told, **cause))
    keep_within_limits(game, character.key)


def end_conditions(game: Transaction, key: str, is_over: Callable[[Condition], bool], **why: Any) -> None:
    """`why` holds more fields for the event."""
    character = game.get(Character, key)
    ended = [condition for condition in character.conditions if is_over(condition)]
    if not ended:
        return
    game.put(character.but(conditions=tuple(it for it in character.conditions if not is_over(it))))
    for name in {str(condition.name): condition.name for condition in ended}.values():
        tell(game, ConditionEnded(character=mention(game, character), source=name, **why))
    keep_within_limits(game, key)


def _a_round_older(condition: Condition) -> Condition:
    if condition.rounds is None:
        return condition
    passed = condition.counting or condition.damage is not None
    return condition.but(rounds=condition.rounds - passed, counting=True)


def suffer(game: Transaction, key: str, condition: Condition) -> None:
    """One round's damage, if the condition deals any."""
    if condition.damage is not None and game.get(Character, key).alive:
        rolled = Scope(game, None, None, **condition.known).roll(game, condition.damage)
        told = replace(rolled, secret=condition.secret).told()
        hurt(game, key, rolled.total, Cause(source=condition.name, roll=told, rule="F9"))


def tick_conditions(game: Transaction) -> None:
    """A round begins. Damage may kill here, so the caller must look again at who is standing."""
    for key in game.get(Fight).order:
        character = game.get(Character, key)
        if not character.conditions:
            continue
        game.put(character.but(conditions=tuple(map(_a_round_older, character.conditions))))
        for condition in character.conditions:
            suffer(game, key, condition)
        end_conditions(game, key, lambda condition: condition.rounds == 0)


def end_fight_conditions(game: Transaction, key: str) -> None:
    """Whatever is counted in rounds ends when its bearer leaves the fight, and so does a turn taken over."""
    game.put(game.get(Character, key).but(taken_over=False))
    end_conditions(game, key, lambda condition: condition.rounds is not None)
    rearm(game, key, "fight")
    refill_pools(game, key, "fight")


def refresh_characters(game: Transaction) -> None:
    """T8: a new day refills pools, ends most conditions, and forgets the potions and abilities used."""
    for character in everyone(game):
        game.put(character.but(potions=0, used={}))
        end_conditions(game, character.key, lambda condition: not condition.until_ended)
        rearm(game, character.key, "day", "fight")
        refill_pools(game, character.key, "day", "fight")
