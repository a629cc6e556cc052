"""The rulebook in `rules/rulebook/` against the numbers that the engine really has."""

import re
import tomllib
from typing import Literal, get_args, get_origin

import pytest

from app.engine.kernel.text import LANGUAGES
from app.engine.model.campaign import rule_sets
from app.engine.model.dungeon import DungeonRules
from app.play.founding import found_world
from app.play.rulebook import SHARED_BOOKS
from app.resources import PACKAGE, resource
from app.systems import SYSTEMS
from app.systems.custom.rules import CustomRules

RULE_IDS = {
    "travel": "T1 T2 T3 T4 T5 T6 T7 T8 K5 T10 T11 T12 T13 T14 T15 T16 T17 T18 T19 T20 T21 T22 M1 M2 M3 M4",
    "dungeons": "D1 D2 D3 D4 D5 D6 D7",
    "d12": "C1 C2 C3 C4 C5 C6 C7 C8 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 K1 K2 K3 K4 K6",
    "d20": "A1 A2 A3 A4 A5 B1 B2 B3 B4 B5 B6 B7 B8 B9 B10 B11 B12 B13 B14 B15 C8 F2 F9",
    "custom": "G1 G2 C4 C8 G6 G3 G4 G5 F2 F9",
}
# They may be empty, so they stand in fields of their own and in no sentence.
UNQUOTED = {
    *CustomRules.formula_words,
    "bands",
    "terrain_food",
    "terrain_interval",
    *DungeonRules.names_stats,
}
LOCALES = PACKAGE / "locales"


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def rules_of(book):
    return read(resource("rules") / "rulebook" / f"{book}.toml")["rule"]


def fields_of(system):
    sets = rule_sets(found_world(SYSTEMS[system], "blank"))
    return {
        name: field for rules in sets for name, field in type(rules).model_fields.items() if name != "key"
    }


def choices_of(field):
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()


@pytest.mark.parametrize("book", RULE_IDS)
def test_every_rule_is_there_with_its_origin_and_in_both_languages(book):
    rules = rules_of(book)
    # `custom` has no book for a rule to come from or to depart from.
    origins = {None} if book == "custom" else {"book", "ruling", "house"}
    assert [rule["id"] for rule in rules] == RULE_IDS[book].split()
    for rule in rules:
        assert rule["parts"]
        assert {part.get("origin") for part in rule["parts"]} <= origins
        for text in (rule["chapter"], rule["title"], *(part["text"] for part in rule["parts"])):
            assert set(text) == set(LANGUAGES), rule["id"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_number_and_switch_belongs_to_exactly_one_rule(system):
    owned = [name for book in (*SHARED_BOOKS, system) for rule in rules_of(book) for name in rule["values"]]
    assert sorted(owned) == sorted(fields_of(system))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rule_quotes_its_own_numbers_and_no_others(system, language):
    fields = fields_of(system)
    for rule in (rule for book in (*SHARED_BOOKS, system) for rule in rules_of(book)):
        quoted = {name for part in rule["parts"] for name in re.findall(r"{(\w+)", part["text"][language])}
        numbers = {name for name in rule["values"] if not choices_of(fields[name])} - UNQUOTED
        assert quoted == numbers, rule["id"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_number_and_switch_position_has_a_label(system, language):
    words, fields = read(LOCALES / language / "rule_values.toml"), fields_of(system)
    assert fields.keys() - words["rule_value"].keys() == set()
    positions = {choice for field in fields.values() for choice in choices_of(field)}
    assert positions - words["rule_choice"].keys() == set()
