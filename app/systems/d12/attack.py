"""F6–F8: the attacker's half of a blow. The defender's half is in `defence`."""

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character, require_able
from app.engine.rules.characters.builds import by_build
from app.engine.rules.characters.stats import stat
from app.engine.rules.characters.trigger_queue import happen
from app.engine.rules.combat.turns import AttackAction, take_aim_at
from app.engine.rules.visibility.characters import chosen_target
from app.engine.rules.visibility.line_of_fire import require_line_of_fire, steps_to
from app.engine.rules.visibility.telling import mention
from app.systems.d12.cards import D12Card, forging, weapons
from app.systems.d12.checks import Check, passes, skill_check
from app.systems.d12.defence import Blow, Hit, defend
from app.systems.d12.events import Attacked, Critical
from app.systems.d12.points import require_ap, spend_ap
from app.systems.d12.rules import D12Rules


def hit_check(state: State, actor: Character, weapon: D12Card, steps: int) -> Check:
    """F6, F7: a shot is harder for each step beyond Accuracy."""
    return _shot_check(state, actor, steps) if weapon.is_shot else skill_check(state, actor, "melee")


@by_build
def _shot_check(state: State, actor: Character, steps: int) -> Check:
    beyond = max(0, steps - stat(state, actor, "accuracy"))
    return skill_check(state, actor, "ranged").harder("range", beyond * state.get(D12Rules).range_penalty)


@by_build
def _crit_check(state: State, actor: Character, bonus: int) -> Check:
    return Check("crit", state.get(D12Rules).crit_base, ()).harder(
        "crit", -bonus - stat(state, actor, "crit")
    )


def roll_critical(game: Transaction, actor: Character, weapon: D12Card, target: Character) -> bool:
    check = _crit_check(game, actor, weapon.crit)
    return passes(game, Critical(**check.roll(game, actor), target=mention(game, target), rule="F8"))


def require_attack(state: State, actor: Character, weapon: D12Card, target: Character) -> None:
    require_able(actor, "acting")
    require_ap(state, actor.key, weapon.ap)
    if not weapon.ranged and (steps := steps_to(state, actor, target)) > 0:
        raise Refusal("out_of_reach", steps=steps)
    require_line_of_fire(state, actor, target)


def attack(game: Transaction, actor: Character, weapon: D12Card, target: Character) -> None:
    require_attack(game, actor, weapon, target)
    spend_ap(game, actor.key, weapon.ap)
    take_aim_at(game, actor, target)
    strike(game, actor, weapon, target)


def strike(game: Transaction, actor: Character, weapon: D12Card, target: Character) -> None:
    """A blow that is paid for, with a weapon or an ability."""
    to_hit = hit_check(game, actor, weapon, steps_to(game, actor, target))
    rule = "F7" if weapon.is_shot else "F6"
    # An ability's cost has been told, once for all its targets.
    ap = 0 if weapon.type == "ability" else weapon.ap
    rolled = to_hit.roll(game, actor)
    if not passes(
        game, Attacked(**rolled, target=mention(game, target), weapon=weapon.name, ap=ap, rule=rule)
    ):
        happen(game, "miss", actor.key, target.key)
        return
    critical = roll_critical(game, actor, weapon, target)
    hit = Hit(**to_hit.told(), face=rolled["face"])
    sides = {"attacker": actor.key, "defender": target.key}
    defend(game, Blow(**sides, weapon=weapon.key, forged=forging(actor, weapon), critical=critical, hit=hit))


class Attack(AttackAction):
    """Attack with the weapon in the main hand, or with the held `weapon` that is named."""

    type = "attack"

    def act(self, game: Transaction, actor: Character) -> None:
        target = chosen_target(game, game.seat, actor, self.target)
        attack(game, actor, self.chosen(weapons(game, actor)), target)
