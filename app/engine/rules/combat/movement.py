"""F4: moving on the field, in a fight and outside one."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise, takewhile
from operator import or_
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character, is_barred, require_able
from app.engine.model.events.combat import Force, Moved
from app.engine.model.fight import Exploration, Fight, Fighter, Figure, footprint_of
from app.engine.model.fixtures import Trap
from app.engine.model.system import turns_of
from app.engine.rules.characters.acting import able
from app.engine.rules.characters.hiding import reveal
from app.engine.rules.combat.turns import TurnAction
from app.engine.rules.combat.walker import Walker, lies_under
from app.engine.rules.effects.passing_time import count_steps
from app.engine.rules.exploration.doors import swing
from app.engine.rules.exploration.placing import occupants, on_the_field
from app.engine.rules.exploration.visits import look_around
from app.engine.rules.visibility.characters import chosen_target, is_public
from app.engine.rules.visibility.fixtures import armed_traps, is_locked, is_unfound, note
from app.engine.rules.visibility.line_of_fire import is_clear_between, makes_out
from app.engine.rules.visibility.sight import (
    door_at,
    layout_of,
    open_doors,
    party_sight,
    remember,
    sights_on_the_way,
)
from app.engine.rules.visibility.telling import mention, tell


@dataclass
class HeroSteps:
    """Of one action: the cells that heroes have crossed, and who has come onto which trap."""

    cells: list[Cell] = field(default_factory=list)
    traps: list[tuple[str, Trap]] = field(default_factory=list)


def _arrive(game: Transaction, actor: Character, cell: Cell) -> None:
    if fighter := game.find(Fighter, actor.key):
        game.put(fighter.but(cell=cell, target=None, given_away=False))
    else:
        game.put(game.get(Figure, actor.key).but(cell=cell))


def _moved(state: State, actor: Character, cells: list[Cell], forced: Force | None) -> Moved:
    moved = Moved(character=mention(state, actor), steps=len(cells) - 1, path=cells)
    if forced:
        return moved.but(forced=forced)
    if not state.find(Fight):
        return moved.but(exploring=True)
    slowed = sum(layout_of(state).step_cost(cell, actor.size) - 1 for cell in cells[1:])
    return moved.but(slowed=slowed) if slowed else moved


def _pass_in_and_out_of_sight(
    game: Transaction, foe: Character, cells: list[Cell], forced: Force | None
) -> None:
    """The party is told only of the stretch that it watched: the foe's last steps, or else its first."""
    layout, sight = layout_of(game), party_sight(game)

    def is_seen(cell: Cell) -> int:
        return sight & layout.mask(Footprint(cell, foe.size))

    first, last = (list(takewhile(is_seen, way)) for way in (cells, cells[::-1]))
    watched = last[::-1] or first
    if last:
        _arrive(game, foe, cells[-1])
        look_around(game)
    if len(watched) > 1:
        tell(game, _moved(game, foe, cells, forced).but(watched=watched))
    else:
        game.emit(_moved(game, foe, cells, forced), GM_ONLY)
    _arrive(game, foe, cells[-1])


def _up_to_a_trap(
    state: State, walker: Walker, actor: Character, path: list[Cell]
) -> tuple[list[Cell], Trap | None]:
    """The path as far as the first trap that it springs, and that trap.

    One who stands on a trap may walk off it, unless it is unfound: then the GM has put them there.
    """
    start = footprint_of(state, actor)
    traps = [
        trap
        for trap in armed_traps(state)
        if actor.side == "party" or trap.look == "trap"
        if not lies_under(trap, start) or (is_unfound(state, trap) and not trap.repeats)
    ]
    for at, cell in enumerate(path, 1):
        for trap in () if cell in walker.taken else traps:
            if lies_under(trap, Footprint(cell, actor.size)):
                return path[:at], trap
    return path, None


def go(game: Transaction, actor: Character, path: list[Cell], forced: Force | None = None) -> int:
    """Move along a path without paying for it, and return the steps that it cost.

    The move ends at a door that was shut meanwhile, at someone unseen, who is revealed, and on a trap. Foes
    know their way over traps, and spring one only if they are forced onto it.
    """
    walker, layout, doors = Walker(game, actor), layout_of(game), open_doors(game)
    if layout.hides:
        steps = pairwise([walker.start, *path])
        path = [
            to for _, to in takewhile(lambda it: layout.doors_on_the_way(*it, actor.size) <= doors, steps)
        ]
    others = occupants(game, actor.size, but=actor.key)
    met = next((cell for cell in path if cell in others and cell not in walker.taken), None)
    path = free = walker.until_free(path if met is None else path[: path.index(met)])
    if forced or actor.side == "party":
        path, trap = _up_to_a_trap(game, walker, actor, free)
        game.local(HeroSteps).traps += [(actor.key, trap)] if trap else []
    if path and layout.hides and actor.side != "party":
        _pass_in_and_out_of_sight(game, actor, [walker.start, *path], forced)
    elif path:
        _arrive(game, actor, path[-1])
        tell(game, _moved(game, actor, [walker.start, *path], forced))
        game.local(HeroSteps).cells += path if actor.side == "party" else []
        remember(game, reduce(or_, sights_on_the_way(game, actor, path)) if layout.hides else 0)
    if met is not None and path == free:
        reveal(game, others[met].key)
    return walker.cost(path)


def walk(game: Transaction, actor: Character, path: list[Cell]) -> None:
    """Move in a fight, and pay for the steps that were really taken."""
    require_able(actor, "moving")
    cost = sum(layout_of(game).step_cost(cell, actor.size) for cell in path)
    if cost > (stride := turns_of(game).stride(game, actor.key)):
        raise Refusal("too_far", steps=cost, most=stride)
    turns_of(game).moved(game, actor.key, go(game, actor, path))


def close_in(
    game: Transaction,
    actor: Character,
    target: Character,
    steps: int,
    *,
    cells: Iterable[int] = (),
    until_seen: bool = False,
) -> bool:
    """For one who plays itself: walk toward the target, opening the doors on the way. False if it cannot.

    It spends at most so many `steps`, and goes no further than the least of the `cells`.
    """
    furthest = min([steps, *cells])
    if furthest <= 0 or is_barred(actor, "moving"):
        return False
    walker, goal = Walker(game, actor, opens_doors=True), footprint_of(game, target)
    path = walker.until_free(walker.path_toward(goal, steps)[:furthest])
    if until_seen:
        free = (
            (at, Footprint(cell, actor.size)) for at, cell in enumerate(path, 1) if cell not in walker.taken
        )
        clear = ((at, there) for at, there in free if is_clear_between(game, goal, there))
        path = path[: next((at for at, there in clear if makes_out(game, actor, there, target)), None)]
    if actor.side == "party":
        # The doors beyond a trap are never reached.
        path, _ = _up_to_a_trap(game, walker, actor, path)
    for at, (here, there) in enumerate(pairwise([walker.start, *path]) if walker.layout.hides else ()):
        shut = sorted(walker.layout.doors_on_the_way(here, there, actor.size) - open_doors(game))
        if locks := [it for ends in shut if (it := door_at(game, ends)) and is_locked(game, it)]:
            # Only a hero plans through one, not having tried it.
            note(game, "known_locks", locks[0].id)
            path = walker.until_free(path[:at])
            break
        for door in shut:
            swing(game, door, is_open=True, by=actor)
    if path:
        walk(game, actor, path)
    return bool(path)


def stroll(game: Transaction, actor: Character, path: list[Cell]) -> None:
    """Outside a fight there is no limit, but a hero stops on catching sight of a foe."""
    require_able(actor, "moving")
    layout = layout_of(game)
    if actor.side == "party" and layout.hides:
        foes = (it for it, _ in on_the_field(game) if it.side == "foes" and not it.hidden)
        unseen = sum(layout.mask(footprint_of(game, foe)) for foe in foes if not is_public(game, foe))
        taken, sights = Walker(game, actor).taken, sights_on_the_way(game, actor, path if unseen else [])
        stops = (at + 1 for at, sight in enumerate(sights) if path[at] not in taken and sight & unseen)
        path = path[: next(stops, None)]
    count_steps(game, actor.key, go(game, actor, path))


class Move(TurnAction):
    """Move `to` a cell, or so many `steps` `toward` or `away` from a fighter. Exploring needs no turn."""

    type = "move"

    to: Cell | None = None
    toward: Key | None = None
    away: Key | None = None
    steps: Annotated[int, Field(strict=True, ge=1, le=1000)] | None = None

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        aims = [aim for aim in (self.to, self.toward, self.away) if aim is not None]
        if len(aims) != 1 or (self.to is None) == (self.steps is None):
            raise ValueError(Invalid("move_needs_aim"))
        return self

    def run(self, game: Transaction) -> None:
        if game.find(Fight) or not game.find(Exploration):
            return super().run(game)
        actor = able(game, self.actor)
        if self.to is None:
            raise Refusal("no_fight")
        return stroll(game, actor, Walker(game, actor).path_to(self.to))

    def act(self, game: Transaction, actor: Character) -> None:
        require_able(actor, "moving")
        walker = Walker(game, actor)
        if self.to is not None:
            path = walker.path_to(self.to)
        else:
            other = chosen_target(game, game.seat, actor, self.toward or self.away or "")
            find = walker.path_toward if self.toward else walker.path_away
            path = find(footprint_of(game, other), self.steps or 0)
        if not path:
            raise Refusal("no_room")
        walk(game, actor, path)
