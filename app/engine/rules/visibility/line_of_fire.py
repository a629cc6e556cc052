"""What a blow or a shot needs between the attacker and the target, in any system."""

from app.engine.geometry.footprints import Footprint, steps_between
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import cell_of, footprint_of, piece_of
from app.engine.rules.visibility.sight import layout_of, lighting, open_doors, sight_in_the_dark


def steps_to(state: State, actor: Character, target: Character) -> int:
    return steps_between(cell_of(state, actor.key), actor.size, cell_of(state, target.key), target.size)


def gap_between(state: State, actor: Character | None, target: Character | None) -> int | None:
    """The steps between them, or None unless both stand on a map."""
    if not (actor and target and piece_of(state, actor.key) and piece_of(state, target.key)):
        return None
    return max(0, steps_to(state, actor, target))


def is_clear_between(state: State, a: Footprint, b: Footprint) -> bool:
    """It is the line of sight, so nobody is attacked by someone whom they cannot see."""
    layout = layout_of(state)
    return not layout.hides or bool(layout.sight_from(a, open_doors(state)) & layout.mask(b))


def makes_out(state: State, actor: Character, stands: Footprint, target: Character) -> bool:
    """Whether darkness lets it aim from there. Heroes share their eyes, so they aim at all they know of."""
    layout = layout_of(state)
    if not layout.floor.dark or actor.side == "party" or target.side != "party":
        return True
    visible = lighting(state).lit | sight_in_the_dark(state, actor, stands)
    return bool(visible & layout.mask(footprint_of(state, target)))


def _why_no_line(state: State, actor: Character, target: Character) -> str | None:
    if not layout_of(state).hides:
        return None
    # It is the same from either end, and what a hero sees has been worked out already.
    ends = (actor, target) if actor.side == "party" else (target, actor)
    if not is_clear_between(state, *(footprint_of(state, end) for end in ends)):
        return "wall_between"
    return None if makes_out(state, actor, footprint_of(state, actor), target) else "too_dark"


def has_line_of_fire(state: State, actor: Character, target: Character) -> bool:
    return _why_no_line(state, actor, target) is None


def require_line_of_fire(state: State, actor: Character, target: Character) -> None:
    if code := _why_no_line(state, actor, target):
        raise Refusal(code)
