"""The small types that everything else is made of."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, StringConstraints

from app.engine.kernel.validating import stop_at_first_bad_item

# What has not been given a type yet: a request's body, a stored row, a form's draft.
Json = dict[str, Any]
# Fields that a system or a question adds to a view. Each gives them a type of its own.
Extra = Mapping[str, object]

Key = Annotated[str, StringConstraints(pattern=r"^\w[\w-]*$", max_length=64)]

Keys = Annotated[tuple[Key, ...], Field(max_length=200)]

LARGEST = 1_000_000_000
Number = Annotated[int, Field(strict=True, ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Field(strict=True, ge=0, le=LARGEST)]
Positive = Annotated[int, Field(strict=True, ge=1, le=LARGEST)]

_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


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
        # What `model_copy` does, in half the time. It relies on pydantic's slots, hence the narrow pin.
        twin = object.__new__(type(self))
        _set_fields(twin, self.__dict__ | changes)
        _set_given(twin, {*self.__pydantic_fields_set__, *changes})
        _set_extra(twin, None)
        _set_private(twin, None)
        return twin

    def revised(self, **changes: Any) -> Self:
        return self.model_validate({**dict(self), **changes})
