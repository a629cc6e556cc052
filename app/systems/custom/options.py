"""What the acting fighter can do. A chance or a damage that would give away a foe's number is the GM's."""

from functools import partial

from typing_extensions import TypedDict

from app.engine.kernel.preview import Offer
from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.seats import Seat
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.rules.characters.scope import Scope
from app.engine.rules.combat.turns import attack_offers, opponents
from app.engine.rules.items.equipping import reach_inventory
from app.engine.rules.visibility.line_of_fire import steps_to
from app.engine.views.labels import Pictured, pictured
from app.systems.custom.allowance import left_of
from app.systems.custom.attack import (
    Attack,
    damage_formula,
    damage_span,
    does_anything,
    hit_chance,
    require_attack,
)
from app.systems.custom.cards import CustomCard, weapons
from app.systems.custom.rules import CustomRules


class BlowOption(Offer):
    target: str
    steps: int
    chance: float | None
    damage: tuple[int, int] | None


class AttackOption(Pictured):
    targets: list[BlowOption]


class InventoryOption(TypedDict):
    why_not: Reason | None


class Options(TypedDict):
    steps_left: int | None
    actions_left: int | None
    attacks: list[AttackOption]
    inventory: InventoryOption


def _blow(
    state: State, seat: Seat, actor: Character, weapon: CustomCard, target: Character, offer: Offer
) -> BlowOption:
    def is_open(*formulas: str | None) -> bool:
        return seat.is_gm or not any(Scope(state, actor, target).secrets_in(it) for it in formulas if it)

    chance = hit_chance(state, actor, target) if is_open(state.get(CustomRules).to_hit) else None
    return {
        "target": target.key,
        "steps": steps_to(state, actor, target),
        "chance": None if chance is None else float(chance),
        "damage": damage_span(state, actor, weapon, target)
        if is_open(damage_formula(state), weapon.damage)
        else None,
        **offer,
    }


def _attack(state: State, seat: Seat, actor: Character, weapon: CustomCard) -> AttackOption:
    attack = Attack(actor=actor.key, target=actor.key, weapon=weapon.key)
    offer = attack_offers(state, attack, partial(require_attack, state, actor, weapon))
    blows = [_blow(state, seat, actor, weapon, foe, offer(foe)) for _, foe in opponents(state, actor)]
    return {**pictured(weapon), "targets": blows}


def options(state: State, seat: Seat, actor: Character) -> Options:
    return {
        "steps_left": left_of(state, actor.key, "steps"),
        "actions_left": left_of(state, actor.key, "actions"),
        "attacks": [
            _attack(state, seat, actor, weapon)
            for weapon in weapons(state, actor)
            if does_anything(state, weapon)
        ],
        "inventory": {"why_not": why_not(lambda: reach_inventory(state, actor.key))},
    }
