"""B3, B6, B10: making an attack, from what forbids it to the damage."""

from fractions import Fraction
from functools import partial

from pydantic import Field

from app.engine.kernel.refusal import Forbidden, Refusal, why_not
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character, require_able
from app.engine.model.fight import is_standing
from app.engine.rules.characters.carrying import drawn
from app.engine.rules.characters.health import wound, wound_of
from app.engine.rules.characters.trigger_queue import happen
from app.engine.rules.combat.turns import TurnAction, take_aim_at
from app.engine.rules.effects.applying import apply_effects, of_card
from app.engine.rules.effects.triggers import fire_triggers
from app.engine.rules.visibility.characters import chosen_target
from app.engine.rules.visibility.line_of_fire import require_line_of_fire, steps_to
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d20.blows import STRIKES, Blow, Way, armed_for, blows, meant_by
from app.systems.d20.cards import D20Card, ammunition_left
from app.systems.d20.checks import SIDES, listed, skill_check
from app.systems.d20.defence import Defence, against_blow, against_shot
from app.systems.d20.events import Attacked, Damaged, Pushed
from app.systems.d20.passes import finish_pass
from app.systems.d20.pools import Aim, D20Fighter
from app.systems.d20.rules import D20Rules

NONE, WHOLE = Fraction(0), Fraction(1)


def defence_against(state: State, blow: Blow, target: Character, aim: Aim | None = None) -> Defence:
    if not blow.arm.shoots:
        return against_blow(state, target, blow.arm)
    usual = "by_sound" if target.hidden else state.get(D20Fighter, target.key).aim
    return against_shot(state, target, aim or usual)


def blows_left(state: State, actor: Character, way: Way) -> list[Blow]:
    """B3: of two hands, the one with the longer pool goes on alone."""
    every, fighter = blows(state, actor, way), state.get(D20Fighter, actor.key)
    if (fixed := fighter.style) not in (None, STRIKES[way][0]):
        raise Refusal("style_fixed", style=fixed)
    left = [blow for blow in every if fighter.left(blow.hand, blow.pool)]
    if not left:
        raise Refusal("no_actions_left", weapon=every[0].arm.card.name)
    return left


def _require_ammunition(state: State, actor: Character, blow: Blow) -> None:
    if (ammunition := blow.arm.card.ammunition) and not ammunition_left(actor, blow.arm):
        raise Refusal("no_ammunition", ammunition=state.get(D20Card, ammunition).name)


def blows_ready(state: State, actor: Character, way: Way) -> list[Blow]:
    """The blows that the actor could strike, given someone in reach."""
    require_able(actor, "acting")
    left = blows_left(state, actor, way)
    for blow in left:
        _require_ammunition(state, actor, blow)
    return left


def require_blows(state: State, actor: Character, coming: list[Blow], target: Character) -> None:
    for blow in coming:
        _require_ammunition(state, actor, blow)
        if not blow.arm.shoots and (steps := steps_to(state, actor, target)) > 0:
            raise Refusal("out_of_reach", steps=steps)
        require_line_of_fire(state, actor, target)


def require_attack(state: State, actor: Character, way: Way, target: Character) -> list[Blow]:
    require_able(actor, "acting")
    left = blows_left(state, actor, way)
    require_blows(state, actor, left, target)
    return left


def share_through(rules: D20Rules, pushed: int, held: int) -> Fraction:
    """B10, in the book's order, which matters when the totals are below 0."""
    if pushed <= held:
        return NONE
    return WHOLE if pushed >= rules.push_full_ratio * held else Fraction(rules.push_percent, 100)


def _push(game: Transaction, actor: Character, target: Character) -> Fraction:
    pushed, held = (
        skill_check(game, side, "weightlifting", "strength").roll(game) for side in (actor, target)
    )
    share = share_through(game.get(D20Rules), pushed.total, held.total)
    tell(
        game,
        Pushed(
            character=mention(game, actor),
            target=mention(game, target),
            pushed=pushed.told(),
            held=held.told(),
            percent=int(share * 100),
            rule="B10",
        ),
    )
    pushed.teach(game, actor.key)
    held.teach(game, target.key)
    return share


def _strike(game: Transaction, actor: Character, blow: Blow, target: Character, aim: Aim | None) -> None:
    card, defence = blow.arm.card, defence_against(game, blow, target, aim)
    game.put(game.get(D20Fighter, actor.key).spending(blow.hand))
    if card.ammunition:
        game.put(actor.but(pack=drawn(actor.pack, card.ammunition)[1]))
    thrown = blow.check.roll(game)
    hit = thrown.total >= defence.ac
    tell(
        game,
        Attacked(
            character=mention(game, actor),
            target=mention(game, target),
            **thrown.told(),
            **defence.shown(),
            defence=listed(defence.terms),
            weapon=card.name,
            hand=blow.hand,
            success=hit,
            quality=thrown.quality,
            rule="B4",
        ),
    )
    thrown.teach(game, actor.key)
    pushes = not hit and defence.stance == "block" and thrown.total > 0
    share = _push(game, actor, target) if pushes else WHOLE if hit else NONE
    happen(game, "hit" if share else "miss", actor.key, target.key)
    if share:
        if thrown.die.face == SIDES:
            happen(game, "critical", actor.key, target.key)
        formula = blow.formula(thrown.total, share)
        damage = blow.damage(thrown.total, share)
        wound(game, Damaged(**wound_of(game, target.key, damage), formula=formula, rule=blow.rule), actor.key)
        apply_effects(game, target.key, card.effects, of_card(card, actor.key, target.key))
    fire_triggers(game)


def _still_armed(state: State, actor: Character, way: Way) -> list[Blow]:
    """An effect of the first blow may have taken a weapon away."""
    return blows(state, actor, way) if way in armed_for(state, actor) else []


def attack(game: Transaction, actor: Character, way: Way, target: Character, aim: Aim | None = None) -> None:
    first, *second = require_attack(game, actor, way, target)
    game.put(game.get(D20Fighter, actor.key).but(style=STRIKES[way][0]))
    take_aim_at(game, actor, target)
    _strike(game, game.get(Character, actor.key), first, game.get(Character, target.key), aim)
    # The first blow may have killed the target or used the last arrow. Then the second is not spent.
    if second and is_standing(game, target.key) and is_standing(game, actor.key):
        actor, target = game.get(Character, actor.key), game.get(Character, target.key)
        blow = next((it for it in _still_armed(game, actor, way) if it.hand == second[0].hand), None)
        if blow and not why_not(partial(require_blows, game, actor, [blow], target)):
            _strike(game, actor, blow, target, aim)
    finish_pass(game)


class Attack(TurnAction):
    """Attack `with` a weapon or a limb, and pass the turn on. The GM may name the `aim` of a shot."""

    type = "attack"

    target: Key
    way: Way = Field("main", alias="with")
    aim: Aim | None = None

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        if self.aim and not seat.is_gm:
            raise Forbidden("gm_sets_aim")

    def act(self, game: Transaction, actor: Character) -> None:
        target = chosen_target(game, game.seat, actor, self.target)
        attack(game, actor, meant_by(game, actor, self.way), target, self.aim)
