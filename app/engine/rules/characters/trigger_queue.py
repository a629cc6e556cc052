"""Noting what happens to characters, for the triggers that wait for it. `effects` fires them."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from app.engine.kernel.text import Text, spellings
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.effect import CampaignTrigger, Condition, Once, Trigger, When
from app.engine.model.monster import Monster
from app.engine.model.talent import Talent
from app.engine.rules.characters.builds import by_build
from app.engine.rules.characters.carrying import gear


class CarriedTrigger(NamedTuple):
    """A trigger, with what carries it."""

    # Tells it from every other, for `once`.
    origin: str
    trigger: Trigger
    name: Text | None
    icon: str | None


class Firing(NamedTuple):
    carried: CarriedTrigger
    character: str
    other: str | None
    amount: int
    # How many triggers led to this one.
    depth: int


@dataclass
class TriggerQueue:
    """The triggers of one action. They wait here until the rule that set them off has finished its part."""

    waiting: deque[Firing] = field(default_factory=deque)
    # Of the trigger that is firing, plus 1.
    depth: int = 0
    work: int = 0
    chained_work: int = 0
    has_stopped: bool = False
    has_rolled: bool = False


@by_build
def _built_in(state: State, character: Character, when: When) -> list[CarriedTrigger]:
    carried = [CarriedTrigger(f"trigger/{it.key}", it, it.name, None) for it in state.all(CampaignTrigger)]
    carriers: list[Monster | Talent | Card | None] = [
        state.find(Monster, character.monster) if character.monster else None,
        *(state.find(Talent, key) for key in character.talents),
        *{card.key: card for card in gear(state, character)}.values(),
        *(state.find(Card, key) for key in character.abilities),
    ]
    for it in filter(None, carriers):
        for place, own in enumerate(it.triggers):
            carried.append(CarriedTrigger(f"{it.entity}/{it.key}/{place}", own, own.name or it.name, it.icon))
    return [it for it in carried if it.trigger.when == when]


def _in_condition(condition: Condition, when: When) -> Iterator[CarriedTrigger]:
    for place, own in enumerate(condition.triggers):
        if own.when == when:
            origin = f"condition/{spellings(condition.name or '')[0]}/{place}"
            yield CarriedTrigger(origin, own, own.name or condition.name, condition.icon)


def happen(game: Transaction, when: When, key: str, other: str | None = None, amount: int = 0) -> None:
    """Queue the triggers that the character has for this moment. They fire even if it loses them first."""
    character = game.get(Character, key)
    waiting = _built_in(game, character, when)
    for condition in character.conditions:
        if condition.triggers:
            waiting = [*waiting, *_in_condition(condition, when)]
    for carried in waiting:
        queue = game.local(TriggerQueue)
        queue.waiting.append(Firing(carried, key, other, amount, queue.depth))


def rearm(game: Transaction, key: str, *spans: Once) -> None:
    """Let the triggers that fire once in such a span fire again."""
    character = game.get(Character, key)
    if fired := character.fired:
        game.put(character.but(fired={origin: once for origin, once in fired.items() if once not in spans}))
