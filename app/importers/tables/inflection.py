"""The forms that a word of a monster's name can take in a sentence.

Forms are made from the name, since a stemmer cuts "бандит" and "бандитов" differently. Some that are made
do not exist, which does no harm: nobody writes them.
"""

import re

_ENGLISH_PLURALS = (
    ("man$", "men"), ("fe?$", "ves"), ("y$", "ies"), ("us$", "i"), ("um$", "a"), ("ouse$", "ice"),
    ("oo(se|t|th)$", r"ee\1"), ("child$", "children"), ("^ox$", "oxen"), ("person$", "people"), ("a$", "ae"),
    ("ops$", "opes"), ("$", "s"), ("$", "es"),
)  # fmt: skip
_NOUN_ENDINGS = (
    "а", "я", "у", "ю", "ом", "ем", "е", "ы", "и", "ов", "ев", "ей", "ам", "ям", "ами", "ями", "ах", "ях",
    "ой", "ью", "ь", "й", "о", "ья", "ьев", "ьям", "ьями",
)  # fmt: skip
_ADJECTIVE_ENDINGS = (
    "ый", "ий", "ой", "ая", "яя", "ое", "ее", "ые", "ие", "ого", "его", "ому", "ему", "ым", "им", "ом", "ем",
    "ую", "юю", "ей", "ых", "их", "ыми", "ими", "ья", "ье", "ьи", "ью", "ьего", "ьим", "ьей", "ьих", "ьими",
)  # fmt: skip
_RUSSIAN_STEMS = (
    # The vowel that drops out: пёс, пса; огонёк, огонька; заяц, зайца; лев, льва.
    (r"[ое]([бвгклмнрстц])ь?$", r"\1"),
    (r"е([вкц])$", r"ь\1"),
    (r"[ея]ц$", "йц"),
    # The vowel that comes in: пиявка, пиявок; кошка, кошек; свинья, свиней.
    (r"([^аеиоуыэюя])ка$", r"\1ок"),
    (r"[ьй]?ка$", "ек"),
    (r"ь[яе]$", ""),
    # Plurals with a stem of their own: волчонок, волчата; крестьянин, крестьяне.
    ("онок$", "ат"),
    ("енок$", "ят"),
    ("(?<=[ая]н)ин$", ""),
    ("человек$", "люд"),
)


def forms_of(word: str) -> set[str]:
    """`word` is folded: in lower case, with е for ё."""
    if not re.search("[а-я]", word):
        return {word, *(re.sub(ending, plural, word, count=1) for ending, plural in _ENGLISH_PLURALS)}
    if len(word) < 3:
        return {word}
    stems = {re.sub("[аяоеьйыи]$", "", word), *(re.sub(old, new, word) for old, new in _RUSSIAN_STEMS)}
    forms = {word} | {stem + ending for stem in stems if len(stem) > 1 for ending in ("", *_NOUN_ENDINGS)}
    if is_russian_adjective(word):
        forms |= {word[:-2] + ending for ending in _ADJECTIVE_ENDINGS}
    return forms


def is_russian_adjective(word: str) -> bool:
    return len(word) > 3 and word.endswith(_ADJECTIVE_ENDINGS)
