"""Refusing a command that was chosen from an outdated screen."""

from app.engine.kernel.command import Command
from app.engine.kernel.journal import Entry
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.world import World


def stamp(world: World, entry: Entry) -> None:
    """Note when each scope last changed.

    A secret change makes only the GM's commands stale: a refusal would tell the others of it.
    """
    kinds = world.system.registry.entities
    for scope in filter(None, {kinds[change.entity].scope for change in entry.changes}):
        world.stamps[scope] = entry.seq
        if entry.is_public:
            world.stamps[f"{scope}/public"] = entry.seq


def require_fresh(world: World, seat: Seat, command: Command) -> None:
    if command.expect is None or command.scope is None:
        return
    changed_at = world.stamps.get(command.scope if seat.is_gm else f"{command.scope}/public", 0)
    if changed_at > command.expect:
        raise Refusal("stale")
