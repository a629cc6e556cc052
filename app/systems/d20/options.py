"""What the acting fighter can do: each attack with its chance and damage, or the reason against it.

A chance gives away the armour class of a foe in sight, so that total is shown with it. What the total is
made of, how hard the foe holds a block and how much health it has are in no number here.
"""

import math
from collections.abc import Iterable
from functools import cache, partial

from typing_extensions import TypedDict

from app.engine.kernel.preview import Offer
from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.world import State
from app.engine.model.character import Character, is_barred
from app.engine.model.events.parts import Term
from app.engine.rules.combat.turns import attack_offers, opponents
from app.engine.rules.items.equipping import reach_inventory
from app.engine.views.labels import Pictured
from app.systems.d20.attack import Attack, blows_left, defence_against, require_attack, require_blows
from app.systems.d20.blows import HELD_WAYS, STRIKES, Blow, Way, armed_for, blows
from app.systems.d20.cards import ammunition_left, weapons
from app.systems.d20.checks import SIDES, listed
from app.systems.d20.defence import Defence, DefenceFields
from app.systems.d20.pools import D20Fighter, Hand, Style


class BlowOption(TypedDict):
    hand: Hand
    terms: list[Term]
    needs: int
    chance: float
    damage: tuple[int, int] | None


class Prospects(DefenceFields):
    chance: float
    damage: tuple[int, int] | None
    blows: list[BlowOption]


class AimOption(Prospects, Offer):
    target: str
    steps: int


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


def _prospects(coming: list[Blow], defences: tuple[Defence, ...]) -> Prospects:
    """With two blows: the chance that either hits, and the damage from the weaker alone to both at best."""
    pairs = list(zip(coming, defences, strict=True))
    totals = [blow.check.totals_meeting(defence.ac) for blow, defence in pairs]
    spans = [blow.span(hitting) for blow, hitting in zip(coming, totals, strict=True)]
    throws, misses = SIDES ** len(coming), math.prod(SIDES - len(hitting) for hitting in totals)
    hits = [span for span in spans if span]
    return {
        **defences[0].shown(),
        "chance": (throws - misses) / throws,
        "damage": (min(low for low, _ in hits), sum(high for _, high in hits)) if hits else None,
        "blows": [
            {
                "hand": blow.hand,
                "terms": listed(blow.check.terms),
                "needs": defence.ac,
                "chance": len(hitting) / SIDES,
                "damage": span,
            }
            for (blow, defence), hitting, span in zip(pairs, totals, spans, strict=True)
        ],
    }


def _is_at_hand(state: State, actor: Character, way: Way) -> bool:
    """Whether to offer it first: the fixed style, or else what is held, unless that is an empty bow."""
    if fixed := state.get(D20Fighter, actor.key).style:
        return STRIKES[way][0] == fixed
    usable = any(not arm.shoots or ammunition_left(actor, arm) for arm in weapons(state, actor))
    return way in HELD_WAYS or not usable


def _attack(state: State, actor: Character, way: Way, targets: list[tuple[int, Character]]) -> AttackOption:
    barred = why_not(lambda: blows_left(state, actor, way))
    coming = blows(state, actor, way) if barred else blows_left(state, actor, way)
    # What does not depend on the target is asked once, and foes of a kind share their prospects.
    is_hindered = barred or is_barred(actor, "acting")
    require = (
        partial(require_attack, state, actor, way)
        if is_hindered
        else partial(require_blows, state, actor, coming)
    )
    offer = attack_offers(state, Attack(actor=actor.key, target=actor.key, way=way), require)
    prospects = cache(partial(_prospects, coming))
    aims: list[AimOption] = [
        {
            "target": it.key,
            "steps": steps,
            **prospects(tuple([defence_against(state, blow, it) for blow in coming])),
            **offer(it),
        }
        for steps, it in targets
    ]
    arm = coming[0].arm
    return {
        "key": way,
        "name": arm.card.name,
        "icon": arm.card.icon,
        "style": STRIKES[way][0],
        "at_hand": _is_at_hand(state, actor, way),
        "left": [
            state.get(D20Fighter, actor.key).left(blow.hand, blow.pool) for blow in blows(state, actor, way)
        ],
        "ammunition": ammunition_left(actor, arm) if arm.shoots else None,
        "damage": _widest(aim["damage"] for aim in aims),
        "why_not": barred,
        "targets": aims,
    }


def options(state: State, actor: Character) -> Options:
    targets = opponents(state, actor)
    return {
        "style": state.get(D20Fighter, actor.key).style,
        "attacks": [_attack(state, actor, way, targets) for way in armed_for(state, actor)],
        "inventory": {"why_not": why_not(lambda: reach_inventory(state, actor.key))},
    }
