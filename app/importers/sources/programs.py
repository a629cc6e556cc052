"""Lists that programs write: Roll20's exported tables, and JSON lists of objects."""

import json
import re
from collections.abc import Iterator
from typing import Any

from app.importers.decoding import clean
from app.importers.limits import MOST_CARDS, MOST_COLUMNS, require_at_most
from app.importers.sources.sheet import Sheet, line_of

_ROLL20_ITEM = re.compile(r"!import-table-item --(.*?) --(.*?)(?: --([0-9]*)(?: --.*)?)?")
_DEEPEST = 4


def roll20_sheets(text: str) -> list[Sheet]:
    """TableExport writes a character that would break its commands as `<%%91%%>`."""
    sheets: dict[str, Sheet] = {}
    for number, line in enumerate(text.split("\n"), 2) if "!import-table-item" in text else ():
        if item := _ROLL20_ITEM.fullmatch(line.strip()[:5000]):
            name, words = (
                re.sub(r"<%%([0-9]{2,3})%%>", lambda code: chr(int(code[1])), it) for it in item.groups()[:2]
            )
            sheet = Sheet([line_of(1, ["Weight", "Result"])], name.replace("-", " "), headed=True)
            sheets.setdefault(name, sheet).lines.append(line_of(number, [item[3] or "1", clean(words)]))
    return list(sheets.values())


def json_sheets(document: Any) -> list[Sheet]:
    """The longest list of objects, with a column for each of their values: `name`, `hp.average`."""
    objects = max(_lists_in(document, _DEEPEST), key=len, default=[])
    require_at_most(len(objects), MOST_CARDS, "cards")
    rows = [dict(_values_in(it, "")) for it in objects]
    paths = sorted(dict.fromkeys(path for row in rows for path in row), key=lambda path: path.count("."))[
        :MOST_COLUMNS
    ]
    cells = [paths, *([row.get(path, "") for path in paths] for row in rows)]
    return [
        Sheet(
            [line_of(number, [*map(clean, it)]) for number, it in enumerate(cells, 1)],
            headed=True,
            listed=True,
        )
    ]


def _lists_in(value: Any, depth: int) -> Iterator[list[dict[str, Any]]]:
    """A list may be an object that holds things by key, or one thing alone. A book has a name too."""
    members = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    is_book = any(isinstance(it, list) for it in members) and all(
        isinstance(it, str | list) for it in members
    )
    if members and all(map(_is_named, members)):
        yield members
    elif _is_named(value) and not is_book:
        yield [value]
    elif isinstance(value, list) and members and all(isinstance(it, dict) for it in members):
        yield members
    elif depth:
        for member in members:
            yield from _lists_in(member, depth - 1)


def _is_named(value: Any) -> bool:
    return isinstance(value, dict) and any(key.lower() in ("name", "название", "имя") for key in value)


def _values_in(thing: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in thing.items():
        if isinstance(value, dict) and prefix.count(".") < _DEEPEST:
            yield from _values_in(value, f"{prefix}{key}.")
        elif isinstance(value, list) and not any(isinstance(it, dict | list) for it in value):
            yield prefix + key, ", ".join(map(str, value))
        elif value is not None:
            yield prefix + key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
