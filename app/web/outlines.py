"""What a template turns out to need, read from its source."""

from functools import cache
from typing import NamedTuple

from jinja2 import Environment, meta, nodes

from app.resources import resource


class Outline(NamedTuple):
    """It covers the templates that this one extends, includes or imports."""

    # The names that it reads. A panel is rendered again only when one of them has changed.
    needs: frozenset[str]
    # What it places with `panel("name")`, or as a whole folder with `panels("name")`.
    places: tuple[str, ...]


@cache
def outline(template: str) -> Outline:
    parser = Environment(optimized=False)
    tree = parser.parse((resource("templates") / template).read_text(encoding="utf-8"))
    # The names are found by a dry compilation, which checks that each filter exists.
    parser.filters = {used.name: str for used in tree.find_all(nodes.Filter)}
    others = [outline(other) for other in meta.find_referenced_templates(tree) if other is not None]
    places = [
        call.args[0].as_const()
        for call in tree.find_all(nodes.Call)
        if isinstance(call.node, nodes.Name) and call.node.name in ("panel", "panels")
    ]
    return Outline(
        frozenset(meta.find_undeclared_variables(tree)).union(*(other.needs for other in others)),
        (*places, *(place for other in others for place in other.places)),
    )
