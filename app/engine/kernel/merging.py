"""Bringing two changes of one value together, field by field. It serves both revert and two tabs."""

from collections.abc import Hashable, Mapping, Sequence
from difflib import SequenceMatcher
from enum import Enum, auto
from typing import Any, NamedTuple

from app.engine.kernel.values import Value
from app.engine.kernel.world import Entity

Path = tuple[str | int, ...]
_ABSENT: Any = object()


class Merge(Enum):
    """Annotates a field whose parts can change apart. Models and dicts always can; the rest is whole."""

    # Rows of letters.
    CELLS = auto()
    # Things in no order that matters.
    SET = auto()
    LIST = auto()
    LINES = auto()


class Collision(NamedTuple):
    path: Path
    theirs: object


class _Hunk(NamedTuple):
    """What takes the place of a stretch of the base."""

    start: int
    end: int
    items: tuple[Any, ...]


class Merger:
    """Where both sides changed the same part, it takes `mine` and notes a collision."""

    def __init__(self, *, may_agree: bool) -> None:
        # Two editors may make the same change. A revert that finds its work done was overtaken.
        self.may_agree = may_agree
        self.collisions: list[Collision] = []

    def entity(self, base: Entity | None, theirs: Entity | None, mine: Entity | None) -> Entity | None:
        found = base or theirs or mine
        if found is None:
            return None
        if found.is_blank_when_absent and theirs != base:
            blank = type(found)(key=found.key)
            merged: Entity = self.value(base or blank, theirs or blank, mine or blank)
            return None if merged == blank else merged
        result: Entity | None = self.value(base, theirs, mine)
        return result

    def value(self, base: Any, theirs: Any, mine: Any, path: Path = (), how: Merge | None = None) -> Any:
        if theirs == base:
            return mine
        if mine == base or (mine == theirs and self.may_agree):
            return theirs
        if type(base) is type(theirs) is type(mine):
            if isinstance(base, Value):
                return self._model(base, theirs, mine, path)
            if isinstance(base, Mapping):
                return type(mine)(self._mapping(base, theirs, mine, path))
            if how is Merge.LINES:
                return "\n".join(self._list(base.split("\n"), theirs.split("\n"), mine.split("\n"), path))
            if how is Merge.LIST:
                return tuple(self._list(base, theirs, mine, path))
            if how is Merge.SET:
                gone, known = set(base) - set(mine), {*base, *theirs}
                return (*(it for it in theirs if it not in gone), *(it for it in mine if it not in known))
            if how is Merge.CELLS and len({tuple(map(len, rows)) for rows in (base, theirs, mine)}) == 1:
                return tuple(
                    self._cells(was, their, my, path)
                    for was, their, my in zip(base, theirs, mine, strict=True)
                )
        self.collisions.append(Collision(path, None if theirs is _ABSENT else theirs))
        return mine

    def _model(self, base: Value, theirs: Value, mine: Value, path: Path) -> Value:
        fields = {}
        for name, field in type(base).model_fields.items():
            how = next((it for it in field.metadata if isinstance(it, Merge)), None)
            sides = (getattr(side, name) for side in (base, theirs, mine))
            fields[name] = self.value(next(sides), next(sides), next(sides), (*path, name), how)
        return theirs.but(**fields)

    def _mapping(self, base: Any, theirs: Any, mine: Any, path: Path) -> dict[Hashable, Any]:
        merged = {
            key: self.value(
                base.get(key, _ABSENT), theirs.get(key, _ABSENT), mine.get(key, _ABSENT), (*path, key)
            )
            for key in {**theirs, **mine, **base}
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}

    def _cells(self, base: str, theirs: str, mine: str, path: Path) -> str:
        if base in (theirs, mine):
            return mine if theirs == base else theirs
        return "".join(
            self.value(was, their, my, path) for was, their, my in zip(base, theirs, mine, strict=True)
        )

    def _list(self, base: Sequence[Any], theirs: Sequence[Any], mine: Sequence[Any], path: Path) -> list[Any]:
        own, others = _hunks(base, mine), []
        for other in _hunks(base, theirs):
            met = [
                at
                for at, it in enumerate(own)
                if it == other or (it.start < other.end and other.start < it.end)
            ]
            if not met:
                others.append(other)
            elif _is_one_item(other) and _is_one_item(first := own[met[0]]):
                item = self.value(base[other.start], other.items[0], first.items[0], (*path, other.start))
                own[met[0]] = first._replace(items=(item,))
            elif not (own[met[0]] == other and self.may_agree):
                self.collisions.append(Collision((*path, other.start), other.items))
        merged, done = [], 0
        for hunk in sorted([*others, *own], key=lambda hunk: hunk[:2]):
            merged += [*base[done : hunk.start], *hunk.items]
            done = hunk.end
        return [*merged, *base[done:]]


def _is_one_item(hunk: _Hunk) -> bool:
    return hunk.end - hunk.start == len(hunk.items) == 1


def _hunks(base: Sequence[Any], changed: Sequence[Any]) -> list[_Hunk]:
    """Items that were rewritten in place are a hunk each, so that edits of neighbours do not collide."""
    hunks = []
    # By their text, since a model with a dict in it cannot be hashed.
    matcher = SequenceMatcher(None, list(map(repr, base)), list(map(repr, changed)))
    for tag, start, end, first, last in matcher.get_opcodes():
        if tag != "equal":
            paired = min(end - start, last - first)
            hunks += [_Hunk(start + at, start + at + 1, (changed[first + at],)) for at in range(paired)]
            if end - start != last - first:
                hunks.append(_Hunk(start + paired, end, tuple(changed[first + paired : last])))
    return hunks
