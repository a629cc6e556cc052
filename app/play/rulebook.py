"""The rulebook in `rules/rulebook/`, with this campaign's numbers beside those that a new one gets."""

import tomllib
from functools import cache

from app.engine.kernel.values import Json
from app.engine.model.campaign import rule_sets
from app.engine.model.system import System
from app.engine.rules.library.shapes import shapes
from app.engine.views.seat_view import SeatView, section
from app.play.founding import found_world
from app.resources import resource

TRAVEL = "travel"


@cache
def book(name: str) -> list[Json]:
    path = resource("rules") / "rulebook" / f"{name}.toml"
    rules: list[Json] = tomllib.loads(path.read_text(encoding="utf-8-sig"))["rule"]
    return rules


@cache
def default_values(system: System) -> Json:
    return {name: value for rules in rule_sets(found_world(system, "blank")) for name, value in rules}


@section
def rulebook(view: SeatView) -> Json:
    """Every seat may read it: the rules are no secret."""
    system = view.world.system
    settings = {
        name: {
            "name": name,
            "value": getattr(rules, name),
            "default": default_values(system)[name],
            "changed": getattr(rules, name) != default_values(system)[name],
            "choices": shape.choices,
            "many": shape.many,
        }
        for rules in rule_sets(view.world)
        for name, shape in shapes(type(rules)).items()
    }
    chapters: dict[str, Json] = {}
    for rule in (*book(system.key), *book(TRAVEL)):
        own = [settings[name] for name in rule["values"]]
        chapter = chapters.setdefault(rule["chapter"]["en"], {"title": rule["chapter"], "rules": []})
        chapter["rules"].append(
            {
                **rule,
                "settings": own,
                "numbers": {setting["name"]: setting["value"] for setting in own},
                "changed": any(setting["changed"] for setting in own),
            }
        )
    return {"chapters": list(chapters.values())}
