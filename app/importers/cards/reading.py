"""Rows of a sheet as cards or monsters. A row that cannot be read is left out, with its line and cause."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.validating import few_errors
from app.engine.kernel.values import Json, Key
from app.engine.kernel.world import Draft
from app.engine.model.card import Card
from app.engine.model.monster import Monster
from app.engine.rules.library.faults import faults
from app.importers.cards.cells import EXACT, Column, read_cell
from app.importers.cards.header import Header, meanings
from app.importers.keys import fresh_key
from app.importers.limits import MOST_CARDS, require_at_most
from app.importers.notes import Note, excerpt, listed, note
from app.importers.shelf import Shelf, names_of
from app.importers.sources.sheet import SPREADSHEET_ERRORS, Line, folded

Thing = Card | Monster

_KEY = TypeAdapter(Key)
# A monster's fields that list cards.
_CARRIED = ("equip", "pack", "abilities")
_NAMES_A_STAT = ("skill", "check", "pool")


@dataclass(frozen=True)
class ImportedCard:
    thing: Thing
    # What the campaign has under the same key.
    replaces: Thing | None
    # Why the library would refuse it.
    faults: tuple[Invalid, ...] = ()


@dataclass(frozen=True)
class ImportedCards:
    cards: tuple[ImportedCard, ...]
    warnings: tuple[Note, ...]


class _BadRow(Exception):
    def __init__(self, code: str, /, **values: Any) -> None:
        self.code, self.values = code, values


class CardReader:
    def __init__(self, shelf: Shelf, warnings: list[Note]) -> None:
        self._shelf = shelf
        self._warnings = list(warnings)
        self._cards: dict[tuple[str, str], ImportedCard] = {}
        things: list[Thing] = [*shelf.cards, *shelf.monsters]
        self._by_key = {(thing.entity, thing.key): thing for thing in things}
        self._by_name = {(thing.entity, name): thing for thing in things for name in names_of(thing.name)}
        self._taken = {thing.key for thing in things} | shelf.spent_keys

    def read(self, lines: list[Line], header: Header) -> int:
        """How many of the lines gave a card or a monster."""
        before = len(self._cards)
        headings = lines[header.at].cells
        columns = list(header.columns.values())
        if twice := [column.header for column in columns if columns.count(column) > 1]:
            raise Invalid("import_column_twice", column=twice[0])
        if unknown := [cell for at, cell in enumerate(headings) if cell and at not in header.columns]:
            self._warnings.append(note("columns_unknown", columns=listed(unknown)))
        rows = [line for line in lines[header.at + 1 :] if line.cells and line.cells != headings]
        require_at_most(len(self._cards) + len(rows), MOST_CARDS, "cards")
        for line in rows:
            try:
                if len(line.cells) > len(headings):
                    raise _BadRow("row_too_wide")
                self._add(header.kind, {column: line.cell(at) for at, column in header.columns.items()})
            except _BadRow as bad:
                self._warnings.append(note(bad.code, line=line.number, **bad.values))
        return len(self._cards) - before

    def result(self) -> ImportedCards:
        """Cards are looked up last, since a monster may carry one that is further down the file."""
        library = Draft(self._shelf.world)
        for card in self._cards.values():
            library.put(card.thing)
        cards = tuple(
            replace(card, faults=tuple(faults(library, card.thing))) for card in self._cards.values()
        )
        return ImportedCards(cards, tuple(self._warnings))

    def _add(self, kind: str, cells: dict[Column, str]) -> None:
        given = {column: self._value(column, cell) for column, cell in cells.items() if cell}
        key = next((str(value) for column, value in given.items() if column.field == "key"), "")
        names = [str(value) for column, value in given.items() if column.field == "name"]
        namesakes = (self._by_name.get((kind, folded(name))) for name in names)
        old = self._by_key.get((kind, key)) if key else next(filter(None, namesakes), None)
        key = key or (old.key if old else fresh_key(names[0] if names else "", self._taken))
        if (kind, key) in self._cards:
            raise _BadRow("row_repeats_key", key=excerpt(key))
        self._taken.add(key)
        thing = self._validated(kind, {**_merged(old, cells, given), "key": key}, cells)
        self._cards[kind, key] = ImportedCard(thing, old)

    def _value(self, column: Column, cell: str) -> Any:
        try:
            if cell in SPREADSHEET_ERRORS:
                raise ValueError(cell)
            value = read_cell(column, cell)
        except ValueError:
            code = "row_bad_number" if column.shape in ("number", "numbers") else "row_bad_value"
            raise _BadRow(code, column=column.header, value=excerpt(cell)) from None
        offered = self._shelf.stats if column.field in _NAMES_A_STAT else column.choices
        if offered and value not in offered and not cell.startswith(EXACT):
            meant = meanings(cell, map(str, offered), self._shelf)
            if not meant:
                choices = listed(offered, 20)
                raise _BadRow("row_bad_choice", column=column.header, value=excerpt(cell), choices=choices)
            return meant[0]
        if column.field in _CARRIED and isinstance(value, list):
            return [self._card_key(str(written)) for written in value]
        return value

    def _card_key(self, written: str) -> str:
        """A person lists "Short bow" where an export has its key."""
        if (Card.entity, written) in self._by_key:
            return written
        named = self._by_name.get((Card.entity, folded(written)))
        return named.key if named else written

    def _validated(self, kind: str, data: Json, cells: dict[Column, str]) -> Thing:
        try:
            _KEY.validate_python(data["key"])
        except ValidationError:
            raise _BadRow("row_bad_value", column="key", value=excerpt(data["key"])) from None
        try:
            thing = self._shelf.models[kind].model_validate(data)
        except ValidationError as error:
            field = str(next(iter(few_errors(error)[0]["loc"]), "name"))
            written = [cell for column, cell in cells.items() if column.field == field and cell]
            if not written:
                raise _BadRow("row_needs", column=field) from None
            raise _BadRow("row_bad_value", column=field, value=excerpt(", ".join(written))) from None
        assert isinstance(thing, Thing)
        return thing


def _merged(old: Thing | None, cells: dict[Column, str], given: dict[Column, Any]) -> Json:
    """A column that the sheet lacks keeps its old value, and an empty cell gives the default."""
    data = old.model_dump(mode="json", by_alias=False) if old else {}
    for column in cells:
        before = data.get(column.field)
        if column.part and isinstance(before, dict):
            before.pop(column.part, None)
        elif not (isinstance(before, dict) and _keeps_parts(column, before, cells, given)):
            data.pop(column.field, None)
    for column, value in sorted(given.items(), key=lambda entry: bool(entry[0].part)):
        before = data.get(column.field)
        if column.part and isinstance(before, str):
            raise _BadRow("row_text_twice", column=column.field)
        if column.part:
            data[column.field] = {**(before if isinstance(before, dict) else {}), column.part: value}
        elif not (isinstance(before, dict) and value in before.values()):
            data[column.field] = value
    emptied = {column.field for column in cells if column.part and data.get(column.field) == {}}
    return {field: value for field, value in data.items() if field not in emptied}


def _keeps_parts(column: Column, before: Json, cells: dict[Column, str], given: dict[Column, Any]) -> bool:
    """A sheet in one language that repeats a text as it stands does not wipe out its translation."""
    in_parts = any(other.part and other.field == column.field for other in cells)
    return column.shape == "text" and not in_parts and given.get(column) in before.values()
