"""Rows of a sheet as cards or monsters. A row that cannot be read is left out, with its line and cause."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Language, in_language
from app.engine.kernel.validating import few_errors
from app.engine.kernel.values import Json, Key
from app.engine.kernel.world import Draft
from app.engine.model.card import Card
from app.engine.model.monster import Monster
from app.engine.rules.library.faults import faults
from app.engine.rules.library.relevance import new_weapon
from app.importers.cards.cells import Column
from app.importers.cards.columns import CARRIED, BadRow, column_named, value_of
from app.importers.grid import Grid
from app.importers.keys import fresh_key
from app.importers.limits import MOST_CARDS, require_at_most
from app.importers.notes import Note, excerpt, listed, note
from app.importers.shelf import Shelf, names_of
from app.importers.sources.sheet import folded

Thing = Card | Monster

_KEY = TypeAdapter(Key)
_ATTACK: dict[Language, str] = {"en": "attack", "ru": "атака"}


@dataclass(frozen=True)
class ImportedCard:
    thing: Thing
    # What the campaign has under the same key.
    replaces: Thing | None
    # Why the library would refuse it.
    faults: tuple[Invalid, ...] = ()


class CardReader:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.warnings: list[Note] = []
        self._cards: dict[tuple[str, str], ImportedCard] = {}
        things: list[Thing] = [*shelf.cards, *shelf.monsters]
        self._by_key = {(thing.entity, thing.key): thing for thing in things}
        self._by_name = {(thing.entity, name): thing for thing in things for name in names_of(thing.name)}
        self._taken = {thing.key for thing in things} | shelf.reserved_keys

    def read(self, grid: Grid) -> None:
        roles = {at: column_named(role, grid.kind, self._shelf) for at, role in grid.roles.items()}
        columns = {at: column for at, column in roles.items() if column}
        if twice := [column.header for column, count in Counter(columns.values()).items() if count > 1]:
            self.warnings.append(note("column_twice", column=twice[0]))
            return
        if not any(column.field in ("name", "key") for column in columns.values()):
            self.warnings.append(note("no_names"))
            return
        left_out = [at for at in range(len(grid.headings)) if grid.heading(at) and at not in columns]
        if unknown := [
            f"{grid.heading(at)} (“{excerpt(grid.filled(at)[0], 20)}”)"
            for at in left_out[:7]
            if grid.filled(at)
        ]:
            self.warnings.append(note("columns_unknown", columns=listed(unknown)))
        require_at_most(len(self._cards) + len(grid.body), MOST_CARDS, "cards")
        for line in grid.body:
            try:
                if line.is_total:
                    raise BadRow("row_is_total")
                if len(line.cells) > len(grid.headings) > 0:
                    raise BadRow("row_too_wide")
                self._add(grid.kind, {column: line.cell(at) for at, column in columns.items()})
            except BadRow as bad:
                self.warnings.append(note(bad.code, line=line.number, **bad.values))

    def result(self) -> tuple[ImportedCard, ...]:
        """Cards are looked up last, since a monster may carry one that is further down the file."""
        require_at_most(len(self._cards), MOST_CARDS, "cards")
        library = Draft(self._shelf.world)
        for card in self._cards.values():
            library.put(card.thing)
        return tuple(
            replace(card, faults=tuple(faults(library, card.thing))) for card in self._cards.values()
        )

    def _add(self, kind: str, cells: dict[Column, str]) -> None:
        given = {column: self._value(column, cell) for column, cell in cells.items() if cell}
        key = next((str(value) for column, value in given.items() if column.field == "key"), "")
        names = [str(value) for column, value in given.items() if column.field == "name"]
        namesakes = (self._by_name.get((kind, folded(name))) for name in names)
        old = self._by_key.get((kind, key)) if key else next(filter(None, namesakes), None)
        key = key or (old.key if old else fresh_key(names[0] if names else "", self._taken))
        if (kind, key) in self._cards:
            raise BadRow("row_repeats_key", key=excerpt(key))
        self._taken.add(key)
        data = {**_merged(old, cells, given), "key": key}
        damage = data.pop("damage", None) if kind == Monster.entity else None
        thing = self._validated(kind, data, cells)
        if isinstance(thing, Monster) and damage:
            thing = self._armed(thing, damage, cells)
        self._cards[kind, key] = ImportedCard(thing, old)

    def _armed(self, monster: Monster, damage: str, cells: dict[Column, str]) -> Monster:
        """With a weapon that does this damage, unless its row names one. It has no price, so is no loot."""
        cards = [self._by_key.get((Card.entity, key)) for key in monster.equip]
        weapons = {card.key for card in cards if isinstance(card, Card) and card.type == "weapon"}
        key = f"{monster.key[:57]}_attack"
        if weapons - {key} and any(column.field == "equip" for column in cells):
            return monster
        old = self._by_key.get((Card.entity, key))
        name = {it: f"{in_language(monster.name, it)[:70]}: {word}" for it, word in _ATTACK.items()}
        fields = old.model_dump(mode="json") if old else {**new_weapon(self._shelf.world), "name": name}
        weapon = self._validated(Card.entity, {**fields, "key": key, "damage": damage}, cells)
        self._cards[Card.entity, key] = ImportedCard(weapon, old)
        return monster.but(equip=(key, *(it for it in monster.equip if it not in {key, *weapons})))

    def _value(self, column: Column, cell: str) -> Any:
        value = value_of(column, cell, self._shelf)
        is_carried = column.field in CARRIED and isinstance(value, list)
        return [self._card_key(str(written)) for written in value] if is_carried else value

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
            raise BadRow("row_bad_value", column="key", value=excerpt(data["key"])) from None
        try:
            thing = self._shelf.models[kind].model_validate(data)
        except ValidationError as error:
            field = str(next(iter(few_errors(error)[0]["loc"]), "name"))
            written = [cell for column, cell in cells.items() if column.field == field and cell]
            if not written:
                raise BadRow("row_needs", column=field) from None
            raise BadRow("row_bad_value", column=field, value=excerpt(", ".join(written))) from None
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
            raise BadRow("row_text_twice", column=column.field)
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
