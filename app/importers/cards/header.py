"""Telling a sheet of cards or monsters by its header, and what each of its columns is."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from app.engine.kernel.text import LANGUAGES
from app.importers.cards.cells import Column, fields_of
from app.importers.shelf import Shelf
from app.importers.sources.sheet import Line, folded
from app.importers.tables.headers import role_of
from app.importers.tables.ranges import read_range

# A name and a description alone could head any table at all.
_COMMON = {"name", "text"}


@dataclass(frozen=True)
class Header:
    kind: str
    # Where it is among the sheet's lines.
    at: int
    columns: dict[int, Column]

    @property
    def weight(self) -> int:
        return sum(column.field not in _COMMON for column in self.columns.values())


def header_of(lines: list[Line], shelf: Shelf) -> Header | None:
    filled = [(at, line) for at, line in enumerate(lines[:40]) if len(line.filled) > 1]
    for at, line in filled[:10]:
        best = max(
            (Header(kind, at, _columns(line, kind, shelf)) for kind in shelf.models), key=lambda h: h.weight
        )
        fields = {column.field for column in best.columns.values()}
        unknown = [cell for column, cell in enumerate(line.cells) if column not in best.columns]
        rolled = any(role_of(cell) == "roll" and folded(cell) not in ("#", "no") for cell in unknown)
        below = [row for row in lines[at + 1 : at + 20] if row.cells]
        spans = [read_range(row.cell(0)) for row in below if 0 not in best.columns]
        rolled = rolled or (all(spans) and any(span and span.low != span.high for span in spans))
        if best.weight >= (1 if fields & {"name", "key"} else 3) and len(best.columns) > 1 and not rolled:
            return best
    return None


def meanings(word: str, names: Iterable[str], shelf: Shelf) -> list[str]:
    """Those of the names that a person may mean by this word, the literal one first."""
    by_folded = {folded(name): name for name in names}
    meant = (folded(word), *map(folded, shelf.synonyms.get(folded(word), ())))
    return [by_folded[name] for name in meant if name in by_folded]


def _columns(line: Line, kind: str, shelf: Shelf) -> dict[int, Column]:
    fields = fields_of(shelf.models[kind])
    found = {at: _column(cell, fields, shelf) for at, cell in enumerate(line.cells) if 0 < len(cell) < 150}
    return {at: column for at, column in found.items() if column}


def _column(header: str, fields: dict[str, Column], shelf: Shelf) -> Column | None:
    if named := meanings(header, fields, shelf):
        return fields[named[0]]
    words = folded(header).split()
    for cut in range(1, len(words)):
        for name in meanings(" ".join(words[:cut]), fields, shelf):
            part = " ".join(words[cut:])
            if fields[name].shape == "text" and part in LANGUAGES:
                return replace(fields[name], part=part)
            if fields[name].shape == "numbers":
                written = header.partition(".")[2].strip() or "_".join(words[cut:])
                return replace(fields[name], part=next(iter(meanings(part, shelf.stats, shelf)), written))
    if "stats" in fields and (stats := meanings(header, shelf.stats, shelf)):
        return replace(fields["stats"], part=stats[0])
    return None
