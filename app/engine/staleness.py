"""Refusing a command that was chosen from an outdated screen."""

from app.engine.command import Command, Scope
from app.engine.journal import Entry
from app.engine.refusal import Refusal
from app.engine.seats import Seat
from app.engine.world import World

SCOPES: dict[str, Scope] = {"party": "party", "fight": "fight", "fighter": "fight", "history": "history"}


def stamp(world: World, entry: Entry) -> None:
    """A secret change counts for the GM alone: others were not told of it, and must not learn of it so."""
    for scope in {SCOPES[change.entity] for change in entry.changes if change.entity in SCOPES}:
        world.stamps[scope] = entry.seq
        if entry.is_public:
            world.stamps[f"{scope}/public"] = entry.seq


def require_fresh(world: World, seat: Seat, command: Command) -> None:
    if command.expect is None or command.scope is None:
        return
    changed_at = world.stamps.get(command.scope if seat.is_gm else f"{command.scope}/public", 0)
    if changed_at > command.expect:
        raise Refusal("stale")
