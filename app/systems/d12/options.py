"""What the acting fighter can do: each action with its cost and chance, or the reason against it."""

from typing_extensions import TypedDict

from app.engine.dice.notation import span
from app.engine.kernel.preview import Offer, preview
from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import standing
from app.engine.rules.visibility.line_of_fire import steps_to
from app.engine.views.labels import CardView, Pictured, card_view
from app.systems.d12.abilities import UseAbility, abilities, ability_check, candidates, uses_left
from app.systems.d12.attack import Attack, hit_check
from app.systems.d12.cards import D12Card, forging, shield, weapons
from app.systems.d12.checks import ShownCheck
from app.systems.d12.events import AbilityUsed
from app.systems.d12.points import require_ap
from app.systems.d12.rules import D12Rules


class BlowOption(ShownCheck, Offer):
    target: str
    steps: int


class AttackOption(Pictured):
    ap: int
    damage: list[int]
    targets: list[BlowOption]


class AimOption(Offer):
    target: str | None
    check: ShownCheck | None
    hardest: ShownCheck | None


class AbilityOption(CardView):
    uses_left: int | None
    aims: list[AimOption]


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
    abilities: list[AbilityOption]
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
        "damage": [end + forging(actor, weapon) for end in span(weapon.damage)],
        "targets": sorted(aims, key=lambda aim: aim["steps"]),
    }


def _aim(state: State, seat: Seat, actor: Character, card: D12Card, target: Character | None) -> AimOption:
    named: Json = {"target": target.key} if target else {}
    tried = preview(state, seat, UseAbility(actor=actor.key, ability=card.key, **named))
    used = tried.first(AbilityUsed)
    struck = [state.get(Character, it.key) for it in used.targets or ()] if used else []
    checks = [ability_check(state, actor, card, each) for each in struck or [target or actor]]
    # Shots at several get harder with the distance: these are the best and the worst.
    shown = sorted((check.shown() for check in checks if check), key=lambda check: check["needs"])
    return {
        "target": target.key if target else None,
        "check": shown[0] if shown else None,
        "hardest": shown[-1] if shown else None,
        **tried.offered(),
    }


def ability_options(state: State, seat: Seat, actor: Character) -> list[AbilityOption]:
    """Each has one aim for each possible target, or a single one if it is not aimed. Those in range lead."""
    shown: list[AbilityOption] = []
    for card in abilities(state, actor):
        targets = candidates(state, actor, card) if card.is_aimed else []
        aims = [_aim(state, seat, actor, card, target) for target in targets or (None,)]
        shown.append(
            {
                **card_view(card),
                "uses_left": uses_left(actor, card),
                "aims": sorted(aims, key=lambda aim: aim["why_not"] is not None),
            }
        )
    return shown


def options(state: State, seat: Seat, actor: Character) -> Options:
    rules, guard = state.get(D12Rules), shield(state, actor)
    targets = [other for other in standing(state) if other.side != actor.side]
    return {
        "step_ap": rules.step_ap,
        "attacks": [_attack(state, seat, actor, weapon, targets) for weapon in weapons(state, actor)],
        "abilities": ability_options(state, seat, actor),
        "shield": {"name": guard.name, "icon": guard.icon, "ap": guard.ap} if guard else None,
        "inventory": {
            "ap": rules.inventory_ap,
            "why_not": why_not(lambda: require_ap(state, actor.key, rules.inventory_ap)),
        },
    }
