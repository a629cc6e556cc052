"""What a blow or a shot needs between the attacker and the target, in any system."""

from app.engine.geometry.footprints import Footprint
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import footprint_of
from app.engine.rules.visibility.sight import layout_of, open_doors


def steps_to(state: State, actor: Character, target: Character) -> int:
    return footprint_of(state, actor).steps_to(footprint_of(state, target))


def is_clear_between(state: State, a: Footprint, b: Footprint) -> bool:
    """It is the line of sight, so nobody is attacked by someone whom they cannot see."""
    layout = layout_of(state)
    return not layout.hides or bool(layout.sight_from(a, open_doors(state)) & layout.mask(b))


def has_line_of_fire(state: State, actor: Character, target: Character) -> bool:
    # It is the same from either end, and what a hero sees has been worked out already.
    ends = (actor, target) if actor.side == "party" else (target, actor)
    return is_clear_between(state, *(footprint_of(state, end) for end in ends))


def require_line_of_fire(state: State, actor: Character, target: Character) -> None:
    if not has_line_of_fire(state, actor, target):
        raise Refusal("wall_between")


def can_see(state: State, actor: Character, target: Character) -> bool:
    """Whether the actor can aim by eye at a target that it has a line of fire to."""
    return not target.hidden
