"""Text as it is compared when a person searches for it or names someone."""

import unicodedata


def folded(text: str) -> str:
    """Whatever its case, its spacing and its ё."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").split())
