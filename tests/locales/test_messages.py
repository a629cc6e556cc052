import ast
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

from app.engine.kernel.text import LANGUAGES
from app.engine.model.effect import NEEDS, EffectKind, When
from app.locales import PLACEHOLDER, PLURAL_FORMS, read_area, with_names, words
from app.systems import SYSTEMS

ROOT = Path(__file__).parents[2]
ENGLISH, RUSSIAN = words("en"), words("ru")
REFUSALS = {"Refusal", "Forbidden", "Invalid", "Unknown", "Missing", "TooLarge", "TooMany", "Unavailable"}


def missing(keys):
    keys = set(keys)
    assert keys, "nothing was found to look up"
    return sorted(key for key in keys if key not in ENGLISH)


def sources(folder, pattern):
    return [path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob(pattern)]


def literals_passed_to(functions, position):
    for source in sources("app", "*.py"):
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            name = getattr(call.func, "id", getattr(call.func, "attr", None))
            if name in functions and len(call.args) > position:
                given = call.args[position]
                choices = (given.body, given.orelse) if isinstance(given, ast.IfExp) else (given,)
                yield from (choice.value for choice in choices if isinstance(choice, ast.Constant))


def test_both_languages_have_the_same_keys():
    assert sorted(ENGLISH.messages.keys() ^ RUSSIAN.messages.keys()) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_defined_in_two_areas(language):
    areas = (ROOT / "app" / "locales" / language).glob("*.toml")
    counts = Counter(key for area in areas for key in read_area(area))
    assert [key for key, count in counts.items() if count > 1] == []


def test_a_translation_uses_the_same_values():
    def values(message):
        return {name for name, _ in PLACEHOLDER.findall(message)}

    assert [
        key for key, text in ENGLISH.messages.items() if values(text) != values(RUSSIAN.messages[key])
    ] == []


def test_no_russian_message_was_left_in_english():
    def is_untranslated(text):
        prose = PLACEHOLDER.sub("", text)
        return re.search(r"[a-z]{4}", prose) and not re.search(r"[а-яА-Я]", text)

    assert [key for key, text in RUSSIAN.messages.items() if is_untranslated(text)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_plural_has_all_the_forms_of_its_language(language):
    wrong = [
        key
        for key, text in words(language).messages.items()
        for _, forms in PLACEHOLDER.findall(text)
        if "|" in forms and len(forms.split("|")) != len(PLURAL_FORMS[language])
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("n", "form"),
    [(1, "клетку"), (2, "клетки"), (5, "клеток"), (11, "клеток"), (21, "клетку"), (104, "клетки")],
)
def test_russian_plurals_follow_the_number(n, form):
    assert RUSSIAN("event.marched", n=n) == f"Отряд проходит {n} {form}"


def test_a_value_stays_text_and_only_the_message_may_stress_words():
    assert ENGLISH.html("event.died", character="<i>*{character}*") == "<b>&lt;i&gt;*{character}*</b> dies"


def test_every_key_that_a_template_names_exists():
    found = (
        re.findall(r"""\bt\(\s*["']([\w.]+\w)["']\s*[,)]""", text) for text in sources("templates", "*.html")
    )
    assert missing(key for keys in found for key in keys) == []


def test_every_key_that_a_script_names_exists():
    found = (re.findall(r"""\bt\(\s*"([\w.]+)"\s*[,)]""", text) for text in sources("static/js", "*.js"))
    assert missing(f"js.{key}" for keys in found for key in keys) == []


def test_every_refusal_has_a_message():
    codes = [*literals_passed_to(REFUSALS, 0), *literals_passed_to({"validated"}, 2)]
    assert missing(f"refusal.{code}" for code in codes) == []


def test_every_event_has_a_line_or_a_macro():
    macros = {
        name for text in sources("templates", "*.html") for name in re.findall(r"macro (\w+)\(event\)", text)
    }
    emitted = {name for system in SYSTEMS.values() for name in system.registry.events}
    # These move the turn marker, and would only crowd the log.
    assert missing(f"event.{type}" for type in emitted - macros - {"turn", "turn_ended"}) == []


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_command_has_a_name(system):
    assert missing(f"command.{name}" for name in system.registry.commands) == []


def test_a_commands_russian_name_can_follow_undo():
    """«Отменить правку», and not «отменить правка»."""
    names = {key: text for key, text in RUSSIAN.messages.items() if key.startswith("command.")}
    assert [key for key, text in names.items() if text.split()[0].endswith(("а", "я"))] == []


def test_every_kind_of_effect_and_every_moment_has_its_words():
    kinds = [
        f"{prefix}.{kind}" for prefix in ("effect.does", "library.choice") for kind in get_args(EffectKind)
    ]
    needs = [f"refusal.effect_needs_{field}" for field in NEEDS.values()]
    assert missing([*kinds, *needs, *(f"when.{when}" for when in get_args(When))]) == []


def test_a_formula_is_reworded_but_for_its_labels():
    stored = "max(1d6[max or a-b @might],2)*@might"
    with with_names({"stat.might": "Мощь"}):
        assert RUSSIAN.formula(stored) == "макс(1d6[max or a-b @might],2) × Мощь"
        assert RUSSIAN.typed(stored) == "max(1d6[max or a-b @might],2)*@Мощь"
