"""What the acting fighter can do: each attack with its chance and damage, or the reason against it.

A chance gives away the armour class of a foe in sight, so that total is shown with it. What the total is
made of, how hard the foe holds a block and how much health it has are in no number here.
"""

import math
from collections.abc import Iterable

from typing_extensions import TypedDict

from app.engine.kernel.preview import Offer, preview
from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.seats import Seat
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.parts import Term
from app.engine.model.fight import standing
from app.engine.rules.items.equipping import reach_inventory
from app.engine.rules.visibility.line_of_fire import steps_to
from app.engine.views.labels import Pictured
from app.systems.d20.attack import Attack, blows_left, defence_against
from app.systems.d20.blows import HELD_WAYS, STRIKES, Blow, Way, armed_for, blows
from app.systems.d20.cards import ammunition_left, weapons
from app.systems.d20.checks import listed
from app.systems.d20.defence import DefenceFields
from app.systems.d20.pools import D20Fighter, Hand, Style, actions_left


class BlowOption(TypedDict):
    hand: Hand
    terms: list[Term]
    needs: int
    chance: float
    damage: tuple[int, int] | None


class AimOption(DefenceFields, Offer):
    target: str
    steps: int
    chance: float
    damage: tuple[int, int] | None
    blows: list[BlowOption]


class AttackOption(Pictured):
    style: Style
    at_hand: bool
    left: list[int]
    ammunition: int | None
    damage: tuple[int, int] | None
    why_not: Reason | None
    targets: list[AimOption]


class InventoryOption(TypedDict):
    why_not: Reason | None


class Options(TypedDict):
    style: Style | None
    attacks: list[AttackOption]
    inventory: InventoryOption


def _widest(spans: Iterable[tuple[int, int] | None]) -> tuple[int, int] | None:
    ends = [end for span in spans if span for end in span]
    return (min(ends), max(ends)) if ends else None


def _aim(
    state: State, seat: Seat, actor: Character, way: Way, coming: list[Blow], target: Character
) -> AimOption:
    """With two blows: the chance that either hits, and the damage from the weaker alone to both at best."""
    defences = [defence_against(state, actor, blow, target) for blow in coming]
    pairs = list(zip(coming, defences, strict=True))
    chances = [blow.check.chance(defence.ac) for blow, defence in pairs]
    spans = [blow.span(blow.check.totals_meeting(defence.ac)) for blow, defence in pairs]
    hits = [span for span in spans if span]
    return {
        "target": target.key,
        "steps": steps_to(state, actor, target),
        **defences[0].shown(),
        "chance": float(1 - math.prod(1 - chance for chance in chances)),
        "damage": (min(low for low, _ in hits), sum(high for _, high in hits)) if hits else None,
        "blows": [
            {
                "hand": blow.hand,
                "terms": listed(blow.check.terms),
                "needs": defence.ac,
                "chance": float(chance),
                "damage": span,
            }
            for (blow, defence), chance, span in zip(pairs, chances, spans, strict=True)
        ],
        **preview(state, seat, Attack(actor=actor.key, target=target.key, way=way)).offered(),
    }


def _is_at_hand(state: State, actor: Character, way: Way) -> bool:
    """Whether to offer it first: the fixed style, or else what is held, unless that is an empty bow."""
    if fixed := state.get(D20Fighter, actor.key).style:
        return STRIKES[way][0] == fixed
    usable = any(not arm.shoots or ammunition_left(actor, arm) for arm in weapons(state, actor))
    return way in HELD_WAYS or not usable


def _attack(state: State, seat: Seat, actor: Character, way: Way, targets: list[Character]) -> AttackOption:
    barred = why_not(lambda: blows_left(state, actor, way))
    coming = blows(state, actor, way) if barred else blows_left(state, actor, way)
    aims = sorted(
        (_aim(state, seat, actor, way, coming, target) for target in targets), key=lambda aim: aim["steps"]
    )
    arm = coming[0].arm
    return {
        "key": way,
        "name": arm.card.name,
        "icon": arm.card.icon,
        "style": STRIKES[way][0],
        "at_hand": _is_at_hand(state, actor, way),
        "left": [actions_left(state, actor, blow.hand, blow.arm) for blow in blows(state, actor, way)],
        "ammunition": ammunition_left(actor, arm) if arm.shoots else None,
        "damage": _widest(aim["damage"] for aim in aims),
        "why_not": barred,
        "targets": aims,
    }


def options(state: State, seat: Seat, actor: Character) -> Options:
    targets = [other for other in standing(state) if other.opposes(actor)]
    return {
        "style": state.get(D20Fighter, actor.key).style,
        "attacks": [_attack(state, seat, actor, way, targets) for way in armed_for(state, actor)],
        "inventory": {"why_not": why_not(lambda: reach_inventory(state, actor.key))},
    }
