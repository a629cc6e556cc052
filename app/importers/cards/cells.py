"""One field of a model as the text of a cell, and back. The field's type says how."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from app.engine.kernel.world import Entity
from app.importers.decoding import clean
from app.importers.sources.sheet import SPREADSHEET_ERRORS, folded, whole_number

Shape = Literal["text", "word", "choice", "number", "flag", "keys", "numbers", "json"]

# Marks a value that no plain cell would carry unchanged, such as a text with a control character in it.
EXACT = "json:"
_FORMULA_STARTS = tuple("=+-@＝＋－＠'")
_YES = {"true", "yes", "y", "1", "x", "+", "✓", "да", "истина"}
_NO = {"false", "no", "n", "0", "-", "нет", "ложь"}


@dataclass(frozen=True)
class Column:
    """`part` is a language of a text or a key of a mapping: the header is `name.ru` or `stats.dodge`."""

    field: str
    shape: Shape
    part: str = ""
    choices: tuple[Any, ...] = ()

    @property
    def header(self) -> str:
        return f"{self.field}.{self.part}" if self.part else self.field


@cache
def fields_of(model: type[Entity]) -> dict[str, Column]:
    return {name: _column(name, field.annotation) for name, field in model.model_fields.items()}


def _alternatives(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _alternatives(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for member in get_args(annotation):
            yield from _alternatives(member)
    elif annotation is not type(None):
        yield annotation


def _column(name: str, annotation: Any) -> Column:
    kinds = list(_alternatives(annotation))
    origin, arguments = get_origin(kinds[0]), get_args(kinds[0])
    if origin is Literal:
        return Column(name, "choice", choices=arguments)
    shapes: list[tuple[bool, Shape]] = [
        (kinds == [str], "word"),
        (kinds[0] is str, "text"),
        (kinds == [int], "number"),
        (kinds == [bool], "flag"),
        (origin is tuple and list(_alternatives(arguments[0])) == [str], "keys"),
        (origin is dict and list(_alternatives(arguments[1])) == [int], "numbers"),
    ]
    return Column(name, next((shape for fits, shape in shapes if fits), "json"))


def write_cell(column: Column, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value)
    if column.shape == "keys":
        return ", ".join(value)
    if not isinstance(value, str):
        written = json.dumps(value, ensure_ascii=False)
        return (written if clean(written) == written else json.dumps(value)) if value else ""
    misleads = value.startswith(EXACT) or value in SPREADSHEET_ERRORS or (column.part and not value)
    if misleads or clean(value).strip() != value:
        return EXACT + json.dumps(value)
    # The apostrophe keeps a spreadsheet from taking the text for a formula.
    return f"'{value}" if value.startswith(_FORMULA_STARTS) else value


def read_cell(column: Column, cell: str) -> Any:
    """The value of a cell that is not empty. Raises ValueError."""
    if cell.startswith(EXACT):
        return _json(cell.removeprefix(EXACT))
    if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS):
        cell = cell[1:]
    match column.shape:
        case "number" | "numbers" if (number := whole_number(cell)) is not None:
            return number
        case "flag" if cell.lower() in _YES | _NO:
            return cell.lower() in _YES
        case "number" | "numbers" | "flag":
            raise ValueError(cell)
        case "choice":
            return next((choice for choice in column.choices if folded(str(choice)) == folded(cell)), cell)
        case "keys":
            return [key.strip() for key in re.split(r"[,;\n]", cell) if key.strip()]
        case "json":
            return _json(cell)
    return cell


def _json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise ValueError(text) from None
