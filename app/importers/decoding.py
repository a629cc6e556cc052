"""From bytes to text, in whatever encoding Windows, a Mac or a spreadsheet saved it."""

import codecs
import json
import re
import unicodedata
from typing import Any

from app.engine.kernel.refusal import Invalid
from app.importers.limits import MOST_JSON_VALUES, require_at_most
from app.importers.notes import Note, note

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 65_536
_RUSSIAN = ("cp1251", "koi8-r", "cp866", "mac-cyrillic")
_WESTERN = ("cp1252", "mac-roman")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\u200b\xad]")
_WORD = re.compile(r"[^\x00-\x40\x5b-\x60\x7b-\x7f\s«»“”„‘’–—…№×•°]+")
_PLAUSIBLE = re.compile(
    r"[А-ЯЁ]?[а-яё]+|(?P<capitals>[А-ЯЁ]+)|(?P<latin>[A-ZÀ-Ý]?[a-zß-ÿœ]+|[A-ZÀ-Ý]+)|[кдКДх][a-zA-Z]+"
)


def decode(data: bytes) -> tuple[str, list[Note]]:
    if encoding := _unicode_encoding(data):
        try:
            return data.decode(encoding), []
        except UnicodeDecodeError:
            raise Invalid("import_damaged_text") from None
    sample = data[:_SAMPLE]
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", sample)) > 2 + len(sample) // 50:
        raise Invalid("import_unknown_format")
    try:
        return data.decode("utf-8"), []
    except UnicodeDecodeError as error:
        return _legacy(data, data[max(0, error.start - _SAMPLE) : error.start + _SAMPLE])


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by every other byte being that of Latin or Cyrillic.
    for encoding, high in (("utf-16-le", data[1:2000:2]), ("utf-16-be", data[0:2000:2])):
        if high.count(0) + high.count(4) > 0.8 * len(high) > 0 and any(data[:2000]):
            return encoding
    return None


def _legacy(data: bytes, sample: bytes) -> tuple[str, list[Note]]:
    """Tables are too short for a general detector, so judge by whether the words look like words."""
    as_utf8 = sample.decode("utf-8", "replace")
    if len(re.findall("[а-яА-Я]", as_utf8)) > 3 * as_utf8.count("\ufffd"):
        return data.decode("utf-8", "replace"), [note("damaged_letters")]
    scores = {name: _likeness(sample.decode(name, "replace")) for name in (*_RUSSIAN, *_WESTERN)}
    best = max(scores, key=scores.__getitem__)
    sure = scores[best] > 0.9 and best in (_RUSSIAN[0], _WESTERN[0])
    return data.decode(best, "replace"), [] if sure else [note("encoding_guessed", encoding=best)]


def _likeness(text: str) -> float:
    """From 0 to 1: how much of what is not ASCII reads as Russian or as accented Latin."""
    words = [word for word in _WORD.findall(text) if not word.isascii()]
    score = 0.0
    for word in words:
        found = _PLAUSIBLE.fullmatch(word)
        if found and not (found["latin"] and sum(map(str.isascii, word)) * 2 < len(word)):
            score += len(word) * (0.95 if found["capitals"] else 1)
            # Russian in the wrong code page is still all letters, but the rare ones become common.
            score -= 0.5 * sum(letter in "фцщъэю" for letter in word.lower())
    return score / sum(map(len, words)) if words else 1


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
