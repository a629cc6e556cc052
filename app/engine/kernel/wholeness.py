"""The one check that a world is whole after parts of it came from another time."""

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.registry import Check, Fault
from app.engine.kernel.transaction import Transaction


def _new_faults(game: Transaction, check: Check) -> list[Fault]:
    """An old fault is none of this change's business."""
    found = list(check.faults(game))
    old = set(check.faults(game.base)) if found else set()
    return [fault for fault in found if fault not in old]


def make_whole(game: Transaction) -> None:
    """Mend what can be mended, and refuse the rest by naming what needs the part that would go."""
    registry, hook_refusal = game.system.registry, None
    try:
        for hook in registry.after_merge:
            hook(game)
    except Refusal as refusal:
        # A hook met something that is missing. A check can say who needs it.
        hook_refusal = refusal
    changed = {change.entity for change in game.changes()}
    for check in registry.checks:
        if not changed.isdisjoint(check.kinds) and (faults := _new_faults(game, check)):
            raise Refusal(faults[0].code, name=faults[0].name) if game.seat.is_gm else Refusal("overtaken")
    if hook_refusal:
        raise hook_refusal if game.seat.is_gm else Refusal("overtaken")
