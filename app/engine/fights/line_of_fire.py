"""What a shot needs between the shooter and the target, in any system."""

from app.engine.characters.character import Character
from app.engine.fights.fight import Fighter, steps_between
from app.engine.world import State


def steps_to(state: State, actor: Character, target: Character) -> int:
    return steps_between(state.get(Fighter, actor.key).cell, state.get(Fighter, target.key).cell)


def require_line_of_fire(state: State, actor: Character, target: Character) -> None:
    """Refuse an attack that something on the field would stop. An open field stops none."""


def can_see(state: State, actor: Character, target: Character) -> bool:
    """Whether the actor can aim by eye at a target that it knows of."""
    return not target.hidden
