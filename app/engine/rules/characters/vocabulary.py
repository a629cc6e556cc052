"""The names that a formula may use. People write them in either language, and formulas store keys."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import NamedTuple, TypeVar

from pydantic import BaseModel

from app.engine.dice.parser import as_reference, parse
from app.engine.dice.tree import references
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Text, Translated, in_language, spellings
from app.engine.kernel.values import Json, Value
from app.engine.kernel.world import State
from app.engine.model.campaign import RuleSet, rule_number
from app.engine.model.card import Card
from app.engine.model.effect import Effect, Trigger
from app.engine.model.shapes import shapes
from app.engine.model.stat import Stat, stats_of
from app.engine.model.system import sheets_of
from app.engine.rules.characters.stats import MOST

V = TypeVar("V", bound=Value)

TARGET = "target."
WORDS: dict[str, Text] = {
    key: Translated({"en": english, "ru": russian})
    for key, english, russian in (
        ("hp", "Health", "Здоровье"),
        ("target", "Target", "Цель"),
        ("rule", "Rule", "Правило"),
        ("round", "Round", "Раунд"),
        ("day", "Day", "День"),
        ("heroes", "Heroes", "Герои"),
        ("distance", "Distance", "Расстояние"),
        ("amount", "Amount", "Величина"),
        ("skill", "Skill", "Навык"),
        ("harder", "Harder", "Сложность"),
        ("weapon", "Weapon", "Оружие"),
    )
}
# What a formula may use beside a character's own numbers and the rules, by where it stands.
IN_PLAY = ("round", "day", "heroes")
AIMED = (*IN_PLAY, "target", "distance")
IN_A_TRIGGER = (*AIMED, "amount")


def most_of(name: Text) -> Text:
    """What the size of a pool is called."""
    return Translated({"en": f"max {in_language(name, 'en')}", "ru": f"макс. {in_language(name, 'ru')}"})


def own_words(state: State) -> dict[str, Text]:
    """The numbers that every character has, each with its name."""
    stats = stats_of(state).values()
    return {
        **{stat.key: stat.name for stat in stats},
        "hp": WORDS["hp"],
        **{MOST + it.key: most_of(it.name) for it in stats if it.group == "pool"},
        **{key: word.name for key, word in sheets_of(state).words.items()},
    }


def spellings_of(key: str, name: Text) -> set[str]:
    return {key, *map(as_reference, spellings(name))} - {""}


def _keys(state: State) -> dict[str, str]:
    """The key for every spelling of every name that a formula may use."""

    def gathered(state: State) -> dict[str, str]:
        words = {**WORDS, **own_words(state)}
        return {spelling: key for key, name in words.items() for spelling in spellings_of(key, name)}

    return state.kept(_keys, (Stat,), gathered)


def _key_of(state: State, name: str, allowed: Collection[str]) -> str:
    keys = _keys(state)
    head, dot, rest = name.partition(".")
    key = keys.get(head)
    if key in WORDS and key not in (*allowed, "hp", "rule"):
        raise Invalid("word_not_here", name=head)
    if key == "rule" and dot and rule_number(state, rest) is not None:
        return f"rule.{rest}"
    if key == "target" and (inner := keys.get(rest)) and (inner == "hp" or inner not in WORDS):
        return TARGET + inner
    if key is None or dot or key in ("rule", "target"):
        close = get_close_matches(rest or head, keys, 1, 0.7) if key != "rule" else []
        meant = name.removesuffix(rest or head) + close[0] if close else name
        raise Invalid("no_word_but" if meant != name else "no_word", name=name, meant=meant)
    return key


def with_keys(state: State, formula: str, allowed: Collection[str]) -> str:
    """The formula as it is stored, or a refusal with the place of the name that means nothing."""
    for reference in reversed(references(parse(formula))):
        try:
            key = _key_of(state, reference.name, allowed)
        except Invalid as mistake:
            mistake.values |= {"start": reference.start, "end": reference.end}
            raise
        formula = f"{formula[: reference.start]}@{key}{formula[reference.end :]}"
    # The keys may be longer than the names were.
    parse(formula)
    return formula


def words_in(model: type[BaseModel], name: str, outer: tuple[str, ...] = IN_PLAY) -> tuple[str, ...]:
    """The words that formulas may use in this field. `outer` holds those of whatever contains the model."""
    if issubclass(model, RuleSet):
        return model.formula_words.get(name, ())
    if issubclass(model, Trigger) or outer == IN_A_TRIGGER:
        return IN_A_TRIGGER
    if issubclass(model, Stat):
        return ()
    return AIMED if issubclass(model, Card | Effect) else outer


class FormulaField(NamedTuple):
    path: str
    formula: str
    allowed: tuple[str, ...]


def _changed(
    value: V, change: Callable[[FormulaField], str], path: str = "", outer: tuple[str, ...] = IN_PLAY
) -> V:
    """The value with `change` applied to each formula that holds a reference, however deep it lies."""
    changes: Json = {}
    for name, shape in shapes(type(value)).items():
        if shape.sort not in ("dice", "group") or not (old := getattr(value, shape.attribute)):
            continue
        at, allowed = path + name, words_in(type(value), name, outer)
        if shape.sort == "dice":
            changes[shape.attribute] = change(FormulaField(at, old, allowed)) if "@" in old else old
        elif shape.many:
            changes[shape.attribute] = tuple(
                _changed(it, change, f"{at}.{n}.", allowed) for n, it in enumerate(old)
            )
        else:
            changes[shape.attribute] = _changed(old, change, f"{at}.", allowed)
    return value.but(**changes) if changes else value


def formulas_in(value: Value) -> list[FormulaField]:
    """The formulas in a value that hold a reference, however deep they lie."""
    found: list[FormulaField] = []

    def note(field: FormulaField) -> str:
        found.append(field)
        return field.formula

    _changed(value, note)
    return found


def keyed(state: State, value: V, path: str = "") -> V:
    """The value with keys in place of names in all its formulas. A refusal names the field."""

    def change(field: FormulaField) -> str:
        try:
            return with_keys(state, field.formula, field.allowed)
        except Invalid as mistake:
            mistake.field = field.path
            raise

    return _changed(value, change, path)
