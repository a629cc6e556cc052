"""A table of five renders little more than what is new to it."""

import json
from random import Random
from types import SimpleNamespace

import pytest

from app.engine.kernel.seats import GM
from app.play.presence import Presence
from app.web.rendering import Renderer
from app.web.screens import Screen
from app.web.visits import Visit
from tests.support.random_play import offered
from tests.support.table import ONE_OF_EACH, Table

pytestmark = pytest.mark.slow


class CountingRenderer(Renderer):
    def __init__(self):
        super().__init__("", "test")
        self.rendered = []

    def render(self, template, language, /, **values):
        self.rendered.append(template)
        return super().render(template, language, **values)


def fight_for_five(system, commands=80):
    """The mean numbers of panels that a command renders, changes, and changes in distinct ways."""
    table, renderer, random = Table(system, "demo", 1), CountingRenderer(), Random(1)
    seats = [GM, *(table.seat(hero.title(), hero) for hero in table.view()["characters"])]
    room = SimpleNamespace(world=table.world, broadcast=SimpleNamespace(presence=Presence()))
    room.recent_events = lambda seat, most: table.log(seat)[-most:]
    table.do("start_fight", monsters={"wolf": 8}, distance=1)
    screens = [Screen(renderer, Visit(room, seat, "", "en"), "table", "") for seat in seats]
    counts = []
    while len(counts) < commands and (view := table.view())["fight"]:
        if view["pending"]:
            table.answer(view["pending"]["options"][0])
        else:
            command = random.choice(
                offered(view["actions"]) or [{"type": "end_turn", "actor": view["fight"]["turn"]}]
            )
            table.attempt("gm", command)
        renderer.rendered.clear()
        frames = [
            json.loads(screen.change(table.journal[-1]) or "{}").get("content", "") for screen in screens
        ]
        panels = [
            it for frame in frames for it in frame.partition("<hx-partial")[0].split('<div id="panel-')[1:]
        ]
        counts.append((len(renderer.rendered), len(panels), len(set(panels))))
    return [sum(column) / len(counts) for column in zip(*counts, strict=True)]


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_command_renders_hardly_more_panels_than_the_distinct_ones_that_change(system):
    rendered, changed, distinct = fight_for_five(system)
    assert distinct > 3
    assert rendered < min(changed, 1.25 * distinct)
