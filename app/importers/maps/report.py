"""How a map was read, as data in one language."""

from collections.abc import Callable

from app.engine.kernel.values import Json
from app.importers.maps.plans import BattlePlan, ImportedMap


def map_report(plan: ImportedMap, say: Callable[..., str]) -> Json:
    width, height = plan.grid
    makes = "battle_map" if isinstance(plan, BattlePlan) else "world"
    counted = [say(f"map_import.count.{name}", n=n) for name, n in plan.counts.items() if n]
    return {
        "kind": "map",
        "makes": makes,
        "grid": plan.grid,
        "title": plan.title if isinstance(plan, BattlePlan) else "",
        "wants_picture": isinstance(plan, BattlePlan) and plan.wants_picture,
        **plan.counts,
        "summary": [say(f"map_import.{makes}", width=width, height=height), *counted],
        "warnings": [say(note.key, **note.values) for note in plan.warnings],
    }
