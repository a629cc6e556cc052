"""The rulebook in `rules/rulebook/`, with this campaign's numbers beside those that a new one gets."""

import tomllib
from functools import cache

from typing_extensions import TypedDict

from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Value
from app.engine.kernel.world import World
from app.engine.model.campaign import rule_sets
from app.engine.model.events.campaign import RuleValue
from app.engine.model.shapes import Sort, shapes
from app.engine.model.stat import Stat
from app.engine.model.system import System, rollable, system_of
from app.engine.model.terrain import GROUNDS
from app.engine.views.seat_view import SeatView, section
from app.importers.packs import Heading
from app.play.founding import found_world, ready_packs
from app.resources import resource

SHARED_BOOKS = ("travel", "dungeons")


class RulePart(Value):
    # None where there is no book to have said it.
    origin: str | None = None
    text: Text


class BookRule(Value):
    id: str
    chapter: Title
    title: Title
    # The numbers and switches that it owns.
    values: tuple[str, ...]
    # The stats whose formulas it describes.
    stats: tuple[str, ...] = ()
    parts: tuple[RulePart, ...]


class Setting(TypedDict):
    name: str
    value: RuleValue
    default: RuleValue
    changed: bool
    choices: tuple[str, ...]
    many: bool
    sort: Sort
    # For a formula, the words that it may use.
    allowed: tuple[str, ...]
    # For the choice of a stat to check, those that there are.
    stats: list[str] | None
    # For per cents by terrain, what may have one.
    grounds: tuple[str, ...]


class RuleView(TypedDict):
    id: str
    title: Text
    parts: tuple[RulePart, ...]
    settings: list[Setting]
    numbers: dict[str, RuleValue]
    # Those of its stats that this campaign works out otherwise than its text says.
    rewritten: dict[str, str | None]
    changed: bool


class Chapter(TypedDict):
    title: Text
    rules: list[RuleView]


class Rulebook(TypedDict):
    chapters: list[Chapter]
    # Whether the system has a book that its rules can be said to come from.
    has_book: bool
    packs: dict[str, Heading]


@cache
def book(name: str) -> list[BookRule]:
    path = resource("rules") / "rulebook" / f"{name}.toml"
    return [BookRule(**rule) for rule in tomllib.loads(path.read_text(encoding="utf-8-sig"))["rule"]]


@cache
def _blank(system: System) -> World:
    return found_world(system, "blank")


@cache
def default_values(system: System) -> dict[str, RuleValue]:
    return {name: value for rules in rule_sets(_blank(system)) for name, value in rules}


@section
def rulebook(view: SeatView) -> Rulebook:
    """Every seat may read it: the rules are no secret."""
    system = system_of(view.world)
    defaults, packs = default_values(system), ready_packs(system.key)
    # What starts empty, or comes from a pack of the GM's choice, has no default to differ from.
    own_values = {name for rule in book(system.key) for name in rule.values}
    unset = own_values.union(*(rules.names_stats for rules in rule_sets(view.world))) if packs else set()
    settings: dict[str, Setting] = {
        name: {
            "name": name,
            "value": getattr(rules, name),
            "default": defaults[name],
            "changed": name not in unset and defaults[name] not in (None, (), getattr(rules, name)),
            "choices": shape.choices,
            "many": shape.many,
            "sort": shape.sort,
            "allowed": rules.formula_words.get(name, ()),
            "stats": rollable(view.world) if name in rules.names_stats else None,
            "grounds": GROUNDS if shape.sort == "numbers" else (),
        }
        for rules in rule_sets(view.world)
        for name, shape in shapes(type(rules)).items()
    }
    chapters: dict[Text, list[RuleView]] = {}
    for rule in (rule for name in (system.key, *SHARED_BOOKS) for rule in book(name)):
        own = [settings[name] for name in rule.values]
        now = {key: view.world.get(Stat, key).formula for key in rule.stats}
        rewritten = {
            key: formula for key, formula in now.items() if formula != _blank(system).get(Stat, key).formula
        }
        chapters.setdefault(rule.chapter, []).append(
            {
                "id": rule.id,
                "title": rule.title,
                "parts": rule.parts,
                "settings": own,
                "numbers": {setting["name"]: setting["value"] for setting in own},
                "rewritten": rewritten,
                "changed": bool(rewritten) or any(setting["changed"] for setting in own),
            }
        )
    return {
        "chapters": [{"title": title, "rules": rules} for title, rules in chapters.items()],
        "has_book": any(part.origin for rule in book(system.key) for part in rule.parts),
        "packs": {key: pack.heading for key, pack in packs.items()},
    }
