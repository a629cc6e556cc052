"""The small types that everything else is made of."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, StringConstraints

from app.engine.validating import stop_at_first_bad_item

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
_LANGUAGES = frozenset(LANGUAGES)
_PLAIN = frozenset({str, int, float, bool, type(None)})

Json = dict[str, Any]

Key = Annotated[str, StringConstraints(pattern=r"^\w[\w-]*$", max_length=64)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20_000)]

# What a person types is one string. What Waytable ships is written in every language.
Text = Prose | Annotated[dict[Language, Prose], Field(min_length=1)]
Title = Name | Annotated[dict[Language, Name], Field(min_length=1)]

LARGEST = 1_000_000_000
Number = Annotated[int, Field(strict=True, ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Field(strict=True, ge=0, le=LARGEST)]
Positive = Annotated[int, Field(strict=True, ge=1, le=LARGEST)]

Cell = tuple[Number, Number]


class Value(BaseModel):
    """Immutable, so that a draft, the world and the journal can share one object."""

    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True, validate_by_name=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /) -> Any:
        schema = handler(source)
        if not cls.__pydantic_complete__:
            cls._adjust(handler.resolve_ref_schema(schema))
        return schema

    @classmethod
    def _adjust(cls, schema: Any) -> None:
        stop_at_first_bad_item(schema)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields replaced. It is not validated: use `revised` for what people send."""
        return self.model_copy(update=changes)

    def revised(self, **changes: Any) -> Self:
        return self.model_validate({**dict(self), **changes})


def in_language(text: Text, language: Language) -> str:
    if isinstance(text, str):
        return text
    return text.get(language) or next(iter(text.values()))


def is_text(data: Json) -> bool:
    """Whether it is one text in several languages."""
    return bool(data) and data.keys() <= _LANGUAGES and all(isinstance(text, str) for text in data.values())


def localise(data: Any, language: Language) -> Any:
    """The same data with every text in it reduced to one language."""
    if isinstance(data, dict):
        if is_text(data):
            return in_language(data, language)
        # Most values are plain, and a call for each is most of the cost of a frame.
        return {key: one if type(one) in _PLAIN else localise(one, language) for key, one in data.items()}
    if isinstance(data, (list, tuple)):
        return [one if type(one) in _PLAIN else localise(one, language) for one in data]
    return data
