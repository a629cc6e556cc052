"""Firing triggers, within bounds: a loop ends with a line to the GM, and play goes on."""

from collections.abc import Iterable

from app.engine.dice.parser import names_in
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character
from app.engine.model.effect import Effect, When
from app.engine.model.events.effects import Triggered, TriggersStopped
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.trigger_queue import Firing, TriggerQueue, happen
from app.engine.rules.effects.applying import Source, apply_effects, bearer_of
from app.engine.rules.visibility.telling import mention

# A trigger that another has set off, and so on.
DEEPEST = 8
# In one action. A trigger, each of its effects and each reference in them count as one.
MOST_WORK = 3000
MOST_CHAINED_WORK = 300
MOST_DICE_THROWN = 20_000


def fire_triggers(game: Transaction) -> None:
    """Fire all that are queued. Afterwards anyone may have died, risen, moved or joined the fight."""
    queue = game.local(TriggerQueue)
    if not (queue.waiting or queue.depth):
        return
    rolls = len(game.dice.rolls)
    while queue.waiting:
        firing = queue.waiting.popleft()
        queue.depth = firing.depth + 1
        _fire(game, queue, firing)
    queue.depth = 0
    queue.has_rolled |= len(game.dice.rolls) > rolls


def fire_for_each(game: Transaction, when: When, members: Iterable[Character]) -> None:
    for member in members:
        happen(game, when, member.key)
    fire_triggers(game)


def has_done_much(game: Transaction) -> bool:
    """Whether something long, such as a march, should stop here and go on as another action."""
    queue = game.local(TriggerQueue)
    shares = (
        queue.work / MOST_WORK,
        queue.chained_work / MOST_CHAINED_WORK,
        len(game.dice.rolls) / MOST_DICE_THROWN,
    )
    return max(shares) > 1 / 2


def _may_go_on(game: Transaction, queue: TriggerQueue, firing: Firing, work: int) -> bool:
    """Count this work, and say whether the action's bounds allow it. The GM is told the first time not."""
    queue.work += work
    queue.chained_work += work if firing.depth else 0
    is_looping = firing.depth >= DEEPEST or (firing.depth and queue.chained_work > MOST_CHAINED_WORK)
    if not (is_looping or queue.work > MOST_WORK or len(game.dice.rolls) > MOST_DICE_THROWN):
        return True
    if not queue.has_stopped:
        game.emit(TriggersStopped(name=firing.carried.name), GM_ONLY)
    queue.has_stopped = True
    return False


def _work(effect: Effect) -> int:
    return (1 + len(names_in(effect.amount))) * (effect.rounds if effect.kind == "damage_each_round" else 1)


def _fire(game: Transaction, queue: TriggerQueue, firing: Firing) -> None:
    (origin, trigger, name, icon), character = firing.carried, game.find(Character, firing.character)
    if character is None or origin in character.fired:
        return
    source = Source(name, icon, character.key, firing.other, firing.amount, may_raise=trigger.when == "down")
    bearers = (bearer_of(game, character.key, effect, source) for effect in trigger.effects)
    if trigger.effects and not (character.alive or any(bearers)):
        return
    if trigger.test:
        if not _may_go_on(game, queue, firing, 1 + len(names_in(trigger.test))):
            return
        scope = Scope(game, character, game.find(Character, firing.other or ""), amount=firing.amount)
        if scope.roll(game, trigger.test).total <= 0:
            return
    if not _may_go_on(game, queue, firing, 1 + sum(map(_work, trigger.effects))):
        return
    if trigger.once:
        game.put(character.but(fired={**character.fired, origin: trigger.once}))
    if not trigger.public:
        game.emit(Triggered(character=mention(game, character), name=name, when=trigger.when), GM_ONLY)
        source = source._replace(name=None, icon=None, secret=origin)
    apply_effects(game, character.key, trigger.effects, source)
