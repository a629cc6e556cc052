"""What the acting fighter can do: each action with its cost and chance, or the reason against it."""

from functools import partial

from typing_extensions import TypedDict

from app.engine.dice.notation import span
from app.engine.kernel.preview import Offer
from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.text import Text
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.rules.characters.scope import Scope
from app.engine.rules.combat.turns import attack_offers, opponents
from app.engine.rules.items.equipping import reach_inventory
from app.engine.views.labels import Pictured
from app.systems.d12.attack import Attack, hit_check, require_attack
from app.systems.d12.cards import D12Card, forging, shield, weapons
from app.systems.d12.checks import ShownCheck
from app.systems.d12.rules import D12Rules


class BlowOption(ShownCheck, Offer):
    target: str
    steps: int


class AttackOption(Pictured):
    ap: int
    damage: list[int]
    targets: list[BlowOption]


class HeldShield(TypedDict):
    name: Text
    icon: str
    ap: int


class InventoryOption(TypedDict):
    ap: int
    why_not: Reason | None


class Options(TypedDict):
    step_ap: int
    attacks: list[AttackOption]
    shield: HeldShield | None
    inventory: InventoryOption


def _attack(
    state: State, actor: Character, weapon: D12Card, targets: list[tuple[int, Character]]
) -> AttackOption:
    attack = Attack(actor=actor.key, target=actor.key, weapon=weapon.key)
    offer = attack_offers(state, attack, partial(require_attack, state, actor, weapon))
    return {
        "key": weapon.key,
        "name": weapon.name,
        "icon": weapon.icon,
        "ap": weapon.ap,
        "damage": [end + forging(actor, weapon) for end in span(weapon.damage, Scope(state, actor))],
        "targets": [
            {"target": it.key, "steps": steps, **hit_check(state, actor, weapon, steps).shown(), **offer(it)}
            for steps, it in targets
        ],
    }


def options(state: State, actor: Character) -> Options:
    rules, guard = state.get(D12Rules), shield(state, actor)
    targets = opponents(state, actor)
    return {
        "step_ap": rules.step_ap,
        "attacks": [_attack(state, actor, weapon, targets) for weapon in weapons(state, actor)],
        "shield": {"name": guard.name, "icon": guard.icon, "ap": guard.ap} if guard else None,
        "inventory": {
            "ap": rules.inventory_ap,
            "why_not": why_not(lambda: reach_inventory(state, actor.key)),
        },
    }
