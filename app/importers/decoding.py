"""From bytes to text, from text to JSON, and from JSON to a model."""

import json
import re
import unicodedata
from typing import Any, Literal, TypeVar, get_args

import chardet
from pydantic import BaseModel, ValidationError

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.validating import few_errors
from app.importers.limits import MOST_JSON_VALUES, require_at_most

M = TypeVar("M", bound=BaseModel)
Encoding = Literal[
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1251", "cp1252", "koi8-r", "cp866", "mac-cyrillic", "mac-roman",
]  # fmt: skip
ENCODINGS: tuple[Encoding, ...] = get_args(Encoding)

_FENCED = re.compile(r"\s*```\w*\r?\n(.*)\n```\s*", re.DOTALL)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\u200b\xad]")


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    return found["encoding"] or "utf-8"


def decode(data: bytes, encoding: str | None = None) -> str:
    return data.decode(encoding or encoding_of(data), "replace")


def unfenced(text: str) -> str:
    """What was pasted from a chat comes in a fence."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] if fenced and "```" not in fenced[1] else text


def clean(text: str) -> str:
    """One form of each letter and line end, and no control characters."""
    text = _UNPRINTABLE.sub("", _COLOUR_CODE.sub("", text))
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def load_json(text: str) -> Any:
    """Raw control characters are let through, and one document on each line is read as a list."""
    require_at_most(sum(map(text.count, ",[{")), MOST_JSON_VALUES, "values")
    decoder, documents, at = json.JSONDecoder(strict=False), [], 0
    content = re.compile(r"\S")
    try:
        while start := content.search(text, at):
            document, at = decoder.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        raise Invalid("import_bad_json", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise Invalid("import_unknown_format") from None
    return documents[0] if len(documents) == 1 else documents


def validated(model: type[M], document: object, refusal: str) -> M:
    """The refusal names the path of the first thing that is wrong."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise Invalid(refusal, path=".".join(map(str, few_errors(error)[0]["loc"]))) from None
