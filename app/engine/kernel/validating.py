"""Keeping validation as cheap as the limits are, whatever is sent."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails, PydanticKnownError, core_schema

# Each error takes about a kilobyte to spell out.
MOST_ERRORS = 1000
COLLECTIONS = ("tuple", "list", "dict", "set", "frozenset")


def _collections(schema: Any) -> Iterator[dict[str, Any]]:
    if isinstance(schema, dict):
        for name, part in list(schema.items()):
            if name not in ("default", "metadata"):
                yield from _collections(part)
        if schema.get("type") in COLLECTIONS:
            yield schema
    elif isinstance(schema, list | tuple):
        for part in schema:
            yield from _collections(part)


def stop_at_first_bad_item(schema: Any) -> None:
    """Left alone, pydantic records an error for each item, even past a tuple's greatest length."""
    for collection in _collections(schema):
        collection["fail_fast"] = True


def _require_at_most(most: int, items: object) -> object:
    if isinstance(items, list) and len(items) > most:
        raise PydanticKnownError(
            "too_long", {"field_type": "List", "max_length": most, "actual_length": len(items)}
        )
    return items


def check_lengths_first(schema: Any) -> None:
    """Refuse a model's list field that is too long before validating any of its items."""
    while "fields" not in schema:
        schema = schema["schema"]
    for field in schema["fields"].values():
        holder = field
        while holder["schema"]["type"] in ("default", "nullable"):
            holder = holder["schema"]
        if holder["schema"]["type"] in COLLECTIONS and (most := holder["schema"].get("max_length")):
            check = partial(_require_at_most, most)
            holder["schema"] = core_schema.no_info_before_validator_function(check, holder["schema"])


def few_errors(error: ValidationError) -> list[ErrorDetails]:
    """The errors, or one in place of over `MOST_ERRORS`. Only unknown fields can cause so many."""
    if error.error_count() > MOST_ERRORS:
        return [{"type": "extra_forbidden", "loc": (), "msg": "", "input": None}]
    return error.errors(include_url=False)
