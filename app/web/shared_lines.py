"""One line of the log for what has befallen several alike, as weather does the whole party."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from app.engine.kernel.values import Json

# Their lines read "Ada: …", so they take several names as they are.
SHARED = frozenset({"condition_began", "condition_ended", "effect_text"})
# What may come between them while effects fall on one after another.
BETWEEN = frozenset({"check", "resisted", "effect_damage", "healed", "madness", "pool_changed"})

T = TypeVar("T")


def _run_of(line: object) -> int | None:
    return line["seq"] if isinstance(line, dict) and line["type"] in SHARED | BETWEEN else None


def _is_alike(group: list[Json], event: Json) -> bool:
    is_new = all(it["character"] != event["character"] for it in group)
    return event["type"] in SHARED and is_new and {**group[0], "character": event["character"]} == event


def _shared(run: list[Json]) -> Iterator[Json]:
    groups: list[list[Json]] = []
    for event in run:
        group = next((it for it in reversed(groups) if _is_alike(it, event)), [])
        groups = [*(it for it in groups if it is not group), [*group, event]]
    for group in groups:
        names = [it["character"] for it in group]
        yield {**group[0], "character": names, "shared_by": group} if group[1:] else group[0]


def with_shared_lines(lines: Sequence[Json | T]) -> list[Json | T]:
    """A shared line stands where its last event does, and has them all as `shared_by`."""
    found: list[Json | T] = []
    for seq, group in groupby(lines, _run_of):
        run = list(group)
        found += run if seq is None else _shared([it for it in run if isinstance(it, dict)])
    return found
