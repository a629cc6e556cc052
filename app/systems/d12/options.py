"""What the acting fighter can do: each action with its cost and chance, or the reason against it."""

from typing_extensions import TypedDict

from app.engine.dice.notation import span
from app.engine.kernel.preview import Offer, preview
from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Text
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import standing
from app.engine.rules.characters.scope import Scope
from app.engine.rules.items.equipping import reach_inventory
from app.engine.rules.visibility.line_of_fire import steps_to
from app.engine.views.labels import Pictured
from app.systems.d12.attack import Attack, hit_check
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


def _blow(state: State, seat: Seat, actor: Character, weapon: D12Card, target: Character) -> BlowOption:
    steps = steps_to(state, actor, target)
    return {
        "target": target.key,
        "steps": steps,
        **hit_check(state, actor, weapon, steps).shown(),
        **preview(state, seat, Attack(actor=actor.key, target=target.key, weapon=weapon.key)).offered(),
    }


def _attack(
    state: State, seat: Seat, actor: Character, weapon: D12Card, targets: list[Character]
) -> AttackOption:
    aims = (_blow(state, seat, actor, weapon, target) for target in targets)
    return {
        "key": weapon.key,
        "name": weapon.name,
        "icon": weapon.icon,
        "ap": weapon.ap,
        "damage": [end + forging(actor, weapon) for end in span(weapon.damage, Scope(state, actor))],
        "targets": sorted(aims, key=lambda aim: aim["steps"]),
    }


def options(state: State, seat: Seat, actor: Character) -> Options:
    rules, guard = state.get(D12Rules), shield(state, actor)
    targets = [other for other in standing(state) if other.opposes(actor)]
    return {
        "step_ap": rules.step_ap,
        "attacks": [_attack(state, seat, actor, weapon, targets) for weapon in weapons(state, actor)],
        "shield": {"name": guard.name, "icon": guard.icon, "ap": guard.ap} if guard else None,
        "inventory": {
            "ap": rules.inventory_ap,
            "why_not": why_not(lambda: reach_inventory(state, actor.key)),
        },
    }
