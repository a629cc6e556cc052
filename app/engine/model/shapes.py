"""Reading a model's field: what sort of value it holds, so that a form can be made for any model."""

from collections.abc import Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from app.engine.dice.notation import Formula
from app.engine.kernel.text import Prose, Translated
from app.engine.kernel.values import Json

Sort = Literal["line", "prose", "dice", "number", "switch", "key", "numbers", "group"]


class Shape(NamedTuple):
    # Its name in Python. It is listed under its name in JSON.
    attribute: str
    sort: Sort
    # It is a list of such values.
    many: bool
    optional: bool
    # The values of a `Literal`, and the model of a group.
    choices: tuple[str, ...]
    model: type[BaseModel] | None
    # The greatest length, if the model states one.
    most: int | None


def _parts(annotation: Any) -> Iterator[Any]:
    """The annotation, and all that is inside its unions, tuples and `Annotated`."""
    yield annotation
    if get_origin(annotation) in (Annotated, Union, UnionType, tuple):
        for part in get_args(annotation):
            yield from _parts(part)


def _sort(parts: list[Any]) -> Sort:
    if any(get_origin(part) is dict for part in parts):
        return "numbers"
    if get_args(Prose)[-1] in parts:
        return "prose"
    if get_args(Formula)[-1] in parts:
        return "dice"
    if Translated in parts:
        return "line"
    if bool in parts:
        return "switch"
    return "number" if int in parts else "key"


@cache
def shapes(model: type[BaseModel]) -> dict[str, Shape]:
    found = {}
    for name, field in model.model_fields.items():
        parts = list(_parts(field.rebuild_annotation()))
        inner = next((it for it in parts if isinstance(it, type) and issubclass(it, BaseModel)), None)
        found[field.alias or name] = Shape(
            attribute=name,
            sort="group" if inner else _sort(parts),
            many=any(get_origin(part) is tuple for part in parts),
            optional=NoneType in parts,
            choices=tuple(it for part in parts if get_origin(part) is Literal for it in get_args(part)),
            model=inner,
            most=next((it.max_length for it in field.metadata if hasattr(it, "max_length")), None),
        )
    return found


@cache
def defaults(model: type[BaseModel]) -> Json:
    """As JSON, with None for a field that has no default."""
    return {
        field.alias or name: None
        if field.is_required()
        else to_jsonable_python(field.get_default(call_default_factory=True))
        for name, field in model.model_fields.items()
    }


def plain_values(model: BaseModel, path: str = "") -> Iterator[tuple[str, str, Any]]:
    """Every plain value inside a model: its path, as in `rows.2.foes.0.monster`, and its field's name."""
    values = vars(model)
    for name, shape in shapes(type(model)).items():
        if (value := values[shape.attribute]) is None or value == ():
            continue
        if shape.model or isinstance(value, tuple):
            yield from _inside(value, path + name, name)
        else:
            yield path + name, name, value


def _inside(value: Any, path: str, name: str) -> Iterator[tuple[str, str, Any]]:
    if isinstance(value, tuple):
        for place, part in enumerate(value):
            yield from _inside(part, f"{path}.{place}", name)
    elif isinstance(value, BaseModel):
        yield from plain_values(value, f"{path}.")
    elif value is not None:
        yield path, name, value
