"""What people call fields, stats and kinds of card in any language, for reading their spreadsheets."""

from app.engine.kernel.text import LANGUAGES
from app.locales import words

_AREAS = ("import.word", "stat")


def synonyms() -> list[tuple[str, str]]:
    """Pairs of a word and the name that it may stand for."""
    return [
        (word, key.rpartition(".")[2])
        for language in LANGUAGES
        for key, message in words(language).messages.items()
        if key.rpartition(".")[0] in _AREAS
        for word in message.split("|")
    ]
