"""What an ability or an effect is worth to a fighter that plays itself, counted in points of damage."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from app.engine.dice.notation import span
from app.engine.dice.tree import Lookup
from app.engine.kernel.refusal import Refusal, why_not
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.effect import Effect
from app.engine.model.fight import standing
from app.engine.model.system import system_of
from app.engine.rules.abilities.aiming import (
    abilities_of,
    candidates_in_reach,
    falls_on,
    reach_of,
    require_ready,
    require_usable,
    uses_left,
)
from app.engine.rules.abilities.using import use_ability
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.stats import stat
from app.engine.rules.visibility.characters import knows_of

# A fight is seldom longer, so neither is the good of a condition.
ROUNDS_AHEAD = 3
# For a round of a condition, and for one of what is summoned.
CONDITION_WORTH, SUMMONS_WORTH = 2, 10

Worth = Callable[[State, Character, Card, Character], float]


class Choice(NamedTuple):
    worth: float
    # Of those that suit equally, the weakest is chosen.
    weakness: int
    act: Callable[[], None]


def rounded(worth: float) -> float:
    """For comparing, so that two ways of coming to the same worth are a tie."""
    return round(worth * 1e9) / 1e9


def middle(formula: str, lookup: Lookup) -> float:
    return sum(span(formula, lookup)) / 2


def _effect_worth(scope: Scope, card: Card, effect: Effect, bearer: Character) -> float:
    state = scope.state
    match effect.kind:
        case "modifier" | "damage_each_round" | "condition":
            if (effect.name or card.name) in [condition.name for condition in bearer.conditions]:
                return 0
            each = CONDITION_WORTH if effect.kind == "condition" else abs(middle(effect.amount, scope))
            return each * min(effect.rounds or ROUNDS_AHEAD, ROUNDS_AHEAD)
        case "healing":
            # A limited healing is kept for someone who needs it, and then it comes before a blow.
            return 2 * middle(effect.amount, scope) if 2 * bearer.hp <= stat(state, bearer, "max_hp") else 0
        case "madness" if (amount := middle(effect.amount, scope)) < 0:
            return min(-amount, stat(state, bearer, "madness") // 2)
        case "summon":
            # Only while none of them stands, or a summons with no limit would be all that it did.
            is_alone = all(other.monster != effect.monster for other in standing(state))
            return middle(effect.amount, scope) * SUMMONS_WORTH if is_alone else 0
        case "damage" | "madness" | "ap_loss":
            return abs(middle(effect.amount, scope))
    return 0


def effects_worth(state: State, actor: Character, card: Card, target: Character) -> float:
    if not card.effects:
        return 0
    scope = Scope(state, actor, target)
    return sum(
        [_effect_worth(scope, card, it, actor if it.on == "user" else target) for it in card.on_success]
    )


def _is_ruinous(state: State, actor: Character, card: Card) -> bool:
    """Whether its toll could kill its user, or take its madness to the limit."""
    if not (toll := card.toll):
        return False
    scope = Scope(state, actor, actor)
    room = {"madness": scope("rule.madness_limit") - scope("madness"), "damage": actor.hp}
    return any(span(it.amount, scope)[1] >= room[it.kind] for it in toll if room.get(it.kind))


def ability_choices(
    game: Transaction, actor: Character, cards: Iterable[Card] | None = None, worth_on: Worth = effects_worth
) -> Iterator[Choice]:
    """A choice for each usable ability and each aim. One that would kill or madden its user is left out."""
    for card in abilities_of(game, actor) if cards is None else cards:
        if uses_left(actor, card) == 0 or why_not(partial(require_usable, game, actor, card)):
            continue
        aims = candidates_in_reach(game, actor, card) if card.is_aimed else [actor]
        # An area catches the same fighters from many aims.
        gains: dict[str, float] = {}
        for aim in aims if aims and not _is_ruinous(game, actor, card) else ():
            try:
                targets = falls_on(game, actor, card, aim)
            except Refusal:
                continue
            worth = 0.0
            for each in targets:
                if each.key not in gains:
                    gains[each.key] = _gain(game, actor, card, each, worth_on)
                worth += gains[each.key]
            if worth > 0:
                yield Choice(rounded(worth), -aim.hp, partial(use_ability, game, actor, card, aim))


def _gain(state: State, actor: Character, card: Card, target: Character, worth_on: Worth) -> float:
    """What to expect from its falling on this one: a loss, if that is not whom it is meant for."""
    is_known = target.key == actor.key or knows_of(state, actor, target)
    if not (is_known and (worth := worth_on(state, actor, card, target))):
        return 0
    odds = system_of(state).abilities.odds(state, actor, card, target)
    harms = card.is_hostile or bool(card.area and card.target == "self" and _harms(card))
    is_wanted = target.opposes(actor) if harms else target.side == actor.side
    return ((odds["chance"] or 0) if odds else 1) * (worth if is_wanted else -worth)


def _harms(card: Card) -> bool:
    return not any(effect.kind in ("healing", "restore") for effect in card.on_success)


def act_on_best(choices: Iterable[Choice]) -> bool:
    best = max(choices, key=itemgetter(0, 1), default=None)
    if best is None or best.worth <= 0:
        return False
    best.act()
    return True


def steps_to_cast(state: State, actor: Character, gap: int) -> list[int]:
    """For each ready hostile ability that is out of reach, the steps that would bring it in reach."""
    short = [(card, gap - reach_of(card)) for card in abilities_of(state, actor) if card.is_hostile]
    return [
        steps
        for card, steps in short
        if steps > 0 and not why_not(partial(require_ready, state, actor, card))
    ]
