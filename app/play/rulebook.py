"""The rulebook in `rules/rulebook/`, with this campaign's numbers beside those that a new one gets."""

import tomllib
from functools import cache

from typing_extensions import TypedDict

from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Value
from app.engine.model.campaign import rule_sets
from app.engine.model.events.campaign import RuleValue
from app.engine.model.system import System, system_of
from app.engine.rules.library.shapes import shapes
from app.engine.views.seat_view import SeatView, section
from app.play.founding import found_world
from app.resources import resource

TRAVEL = "travel"


class RulePart(Value):
    origin: str
    text: Text


class BookRule(Value):
    id: str
    chapter: Title
    title: Title
    # The numbers and switches that it owns.
    values: tuple[str, ...]
    parts: tuple[RulePart, ...]


class Setting(TypedDict):
    name: str
    value: RuleValue
    default: RuleValue
    changed: bool
    choices: tuple[str, ...]
    many: bool


class RuleView(TypedDict):
    id: str
    title: Text
    parts: tuple[RulePart, ...]
    settings: list[Setting]
    numbers: dict[str, RuleValue]
    changed: bool


class Chapter(TypedDict):
    title: Text
    rules: list[RuleView]


class Rulebook(TypedDict):
    chapters: list[Chapter]


@cache
def book(name: str) -> list[BookRule]:
    path = resource("rules") / "rulebook" / f"{name}.toml"
    return [BookRule(**rule) for rule in tomllib.loads(path.read_text(encoding="utf-8-sig"))["rule"]]


@cache
def default_values(system: System) -> dict[str, RuleValue]:
    return {name: value for rules in rule_sets(found_world(system, "blank")) for name, value in rules}


@section
def rulebook(view: SeatView) -> Rulebook:
    """Every seat may read it: the rules are no secret."""
    system = system_of(view.world)
    defaults = default_values(system)
    settings: dict[str, Setting] = {
        name: {
            "name": name,
            "value": getattr(rules, name),
            "default": defaults[name],
            "changed": getattr(rules, name) != defaults[name],
            "choices": shape.choices,
            "many": shape.many,
        }
        for rules in rule_sets(view.world)
        for name, shape in shapes(type(rules)).items()
    }
    chapters: dict[Text, list[RuleView]] = {}
    for rule in (*book(system.key), *book(TRAVEL)):
        own = [settings[name] for name in rule.values]
        chapters.setdefault(rule.chapter, []).append(
            {
                "id": rule.id,
                "title": rule.title,
                "parts": rule.parts,
                "settings": own,
                "numbers": {setting["name"]: setting["value"] for setting in own},
                "changed": any(setting["changed"] for setting in own),
            }
        )
    return {"chapters": [{"title": title, "rules": rules} for title, rules in chapters.items()]}
