"""The field that a heading stands for, and the value that a cell gives it, in the campaign's own words."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pydantic import ValidationError

from app.engine.kernel.text import LANGUAGES
from app.engine.model.coins import COINS, CoinRules
from app.engine.rules.library.relevance import new_weapon
from app.importers.cards.cells import EXACT, Column, fields_of, read_cell
from app.importers.notes import excerpt, listed
from app.importers.shelf import Shelf
from app.importers.sources.sheet import SPREADSHEET_ERRORS, folded

# A monster's fields that list cards.
CARRIED = ("equip", "pack", "abilities")
_NAMES_A_STAT = ("skill", "check", "pool")
# In JSON, a number often lies one step deeper than its name: `hp.average`.
_WRAPPERS = ("average", "value", "max", "base")
_COINS = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?([^\W\d]+(?: pieces?)?)\.?,? ?")
# In Russian a comma is a decimal point.
_THOUSANDS = re.compile(r"(?<=[0-9])(?:\s|,(?=[0-9,]+ ?[a-z]))(?=[0-9]{3}\b)")
# As bestiaries write health: "22 (4d8+4)".
_GLOSSED = re.compile(r"([-+]?[0-9]+) ?\(.*\)")


class BadRow(Exception):
    def __init__(self, code: str, /, **values: Any) -> None:
        self.code, self.values = code, values


def meanings(word: str, names: Iterable[str], shelf: Shelf) -> list[str]:
    """Those of the names that a person may mean by this word, the literal one first."""
    by_folded = {folded(name): name for name in names}
    meant = (folded(word), *map(folded, shelf.synonyms.get(folded(word), ())))
    return [by_folded[name] for name in meant if name in by_folded]


def _fields(kind: str, shelf: Shelf) -> dict[str, Column]:
    """A bestiary gives a monster's damage, which here is a field of the weapon that it strikes with."""
    own = fields_of(shelf.models[kind])
    return (
        {**own, "damage": fields_of(shelf.models["card"])["damage"]}
        if "damage" in new_weapon(shelf.world)
        else own
    )


def column_named(heading: str, kind: str, shelf: Shelf) -> Column | None:
    fields, words = _fields(kind, shelf), folded(heading[:150]).split()
    if named := meanings(heading[:150], fields, shelf):
        return fields[named[0]]
    for cut in range(1, len(words)):
        for name in meanings(" ".join(words[:cut]), fields, shelf):
            part = " ".join(words[cut:])
            if fields[name].shape == "text" and part in LANGUAGES:
                return replace(fields[name], part=part)
            if fields[name].shape == "numbers":
                written = heading.partition(".")[2].strip() or "_".join(words[cut:])
                return replace(fields[name], part=next(iter(meanings(part, shelf.stats, shelf)), written))
    last = next((step for step in reversed(heading[:150].split(".")) if step not in _WRAPPERS), "")
    stats = (
        meanings(re.sub("(?<=[a-z])(?=[A-Z])", " ", last), shelf.stats, shelf) if "stats" in fields else []
    )
    return replace(fields["stats"], part=stats[0]) if stats else None


def columns_of(kind: str, shelf: Shelf) -> list[Column]:
    """All that a column can be given to."""
    fields = _fields(kind, shelf).values()
    parts = {"text": ("", *LANGUAGES), "numbers": shelf.stats}
    return [
        replace(it, part=part)
        for it in fields
        for part in parts.get(it.shape, ("",))
        if it.field != "retired"
    ]


def value_of(column: Column, cell: str, shelf: Shelf) -> Any:
    try:
        if cell in SPREADSHEET_ERRORS:
            raise ValueError(cell)
        value = read_cell(column, _as_plain_number(column, cell, shelf))
    except ValueError:
        code = "row_bad_number" if column.shape in ("number", "numbers") else "row_bad_value"
        raise BadRow(code, column=column.header, value=excerpt(cell)) from None
    offered = shelf.stats if column.field in _NAMES_A_STAT else column.choices
    if offered and value not in offered and not cell.startswith(EXACT):
        if not (meant := meanings(cell, map(str, offered), shelf)):
            raise BadRow(
                "row_bad_choice", column=column.header, value=excerpt(cell), choices=listed(offered, 20)
            )
        return meant[0]
    return value


def _as_plain_number(column: Column, cell: str, shelf: Shelf) -> str:
    if column.field == "price":
        return _in_copper(cell, shelf)
    glossed = column.shape == "numbers" and _GLOSSED.fullmatch(cell)
    return glossed[1] if glossed else cell


def _in_copper(cell: str, shelf: Shelf) -> str:
    """ "1 gp 5 sp" at the campaign's rates. Anything else is left as it is."""
    written = _THOUSANDS.sub("", cell[:60])
    parts, rates = _COINS.findall(written), shelf.world.get(CoinRules)
    worth = {
        "copper": 1,
        "silver": rates.copper_per_silver,
        "gold": rates.copper_per_silver * rates.silver_per_gold,
    }
    coins = [next(iter(meanings(word, COINS, shelf)), None) for _, word in parts]
    if not parts or None in coins or _COINS.sub("", written):
        return cell
    return str(
        sum(
            Fraction(count.replace(",", ".")) * worth[str(coin)]
            for (count, _), coin in zip(parts, coins, strict=True)
        )
    )


def reads_as(column: Column, cell: str, kind: str, shelf: Shelf) -> bool:
    try:
        value = value_of(column, cell, shelf)
        model = shelf.models["card" if column.field == "damage" else kind]
        model.model_validate({column.field: {column.part: value} if column.part else value})
    except BadRow:
        return False
    except ValidationError as invalid:
        return not any(error["loc"][:1] == (column.field,) for error in invalid.errors())
    return True
