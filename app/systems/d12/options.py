"""What the acting fighter can do: each action with its cost and chance, or the reason against it."""

from functools import partial

from app.engine.characters.character import Character, is_known
from app.engine.dice.notation import span
from app.engine.fights.line_of_fire import steps_to
from app.engine.fights.turns import standing
from app.engine.refusal import why_not
from app.engine.seats import Seat
from app.engine.values import Json
from app.engine.world import State
from app.systems.d12.abilities import abilities, ability_check, candidates, targets_of, uses_left
from app.systems.d12.attack import hit_check, require_attack
from app.systems.d12.cards import D12Card, forging, shield, weapons
from app.systems.d12.points import require_ap
from app.systems.d12.rules import D12Rules


def _attack(state: State, actor: Character, weapon: D12Card, targets: list[Character]) -> Json:
    aims = [
        {
            "target": target.key,
            "steps": steps_to(state, actor, target),
            **hit_check(state, actor, weapon, steps_to(state, actor, target)).shown(),
            "why_not": why_not(partial(require_attack, state, actor, weapon, target)),
            "command": {"type": "attack", "actor": actor.key, "target": target.key, "weapon": weapon.key},
        }
        for target in targets
    ]
    return {
        "key": weapon.key,
        "name": weapon.name,
        "icon": weapon.icon,
        "ap": weapon.ap,
        "damage": [end + forging(actor, weapon) for end in span(weapon.damage)],
        "targets": sorted(aims, key=lambda aim: aim["steps"]),
    }


def _aim(
    state: State, actor: Character, card: D12Card, target: Character | None, possible: list[Character]
) -> Json:
    check = ability_check(state, actor, card, target or actor)
    named = {"target": target.key} if target else {}
    return {
        "target": target.key if target else None,
        "check": check.shown() if check else None,
        "why_not": why_not(partial(targets_of, state, actor, card, target, possible)),
        "command": {"type": "use_ability", "actor": actor.key, "ability": card.key, **named},
    }


def ability_options(state: State, actor: Character) -> list[Json]:
    """Each has one aim for each possible target, or a single one if it is not aimed. Those in range lead."""
    shown = []
    for card in abilities(state, actor):
        possible = candidates(state, actor, card)
        targets = possible if card.is_aimed and possible else (None,)
        aims = [_aim(state, actor, card, target, possible) for target in targets]
        shown.append(
            {
                **card.model_dump(),
                "uses_left": uses_left(actor, card),
                "aims": sorted(aims, key=lambda aim: aim["why_not"] is not None),
            }
        )
    return shown


def options(state: State, seat: Seat, actor: Character) -> Json:
    rules, guard = state.get(D12Rules), shield(state, actor)
    targets = [
        other for other in standing(state) if other.side != actor.side and is_known(state, seat, other)
    ]
    return {
        "step_ap": rules.step_ap,
        "attacks": [_attack(state, actor, weapon, targets) for weapon in weapons(state, actor)],
        "abilities": ability_options(state, actor),
        "shield": {"name": guard.name, "icon": guard.icon, "ap": guard.ap} if guard else None,
        "inventory": {
            "ap": rules.inventory_ap,
            "why_not": why_not(lambda: require_ap(state, actor.key, rules.inventory_ap)),
        },
    }
