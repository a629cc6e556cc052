"""A table of five renders little more than what is new to it."""

import json
from functools import cache
from random import Random
from types import SimpleNamespace

import jinja2
import pytest

from app.engine.kernel.seats import GM
from app.play.presence import Presence
from app.web import rendering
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


def panels_of(screen):
    return {(name, it.html) for name, it in screen._panels.items()}


@cache
def fight_for_five(system, commands=80):
    """How many panels a mean command renders, changes, and changes in distinct ways. Then the frames."""
    table, renderer, random = Table(system, "demo", 1), CountingRenderer(), Random(1)
    seats = [GM, *(table.seat(hero.title(), hero) for hero in table.view()["characters"])]
    room = SimpleNamespace(world=table.world, broadcast=SimpleNamespace(presence=Presence()))
    room.recent_events = lambda seat, most: table.log(seat)[-most:]
    room.events_before = lambda seq, seat, most, back_to: [it for it in table.log(seat) if it["seq"] < seq]
    table.do("start_fight", monsters={"wolf": 8}, distance=1)
    screens = [Screen(renderer, Visit(room, seat, "", "en"), "table", "") for seat in seats]
    counts, frames = [], []
    while len(counts) < commands and (view := table.view())["fight"]:
        if view["pending"]:
            table.answer(view["pending"]["options"][0])
        else:
            command = random.choice(
                offered(view["actions"]) or [{"type": "end_turn", "actor": view["fight"]["turn"]}]
            )
            table.attempt("gm", command)
        renderer.rendered.clear()
        before = [panels_of(screen) for screen in screens]
        frames += [json.loads(screen.change(table.journal[-1]) or "{}") for screen in screens]
        panels = [it for screen, old in zip(screens, before, strict=True) for it in panels_of(screen) - old]
        counts.append((len(renderer.rendered), len(panels), len(set(panels))))
    return [sum(column) / len(counts) for column in zip(*counts, strict=True)], frames


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_command_renders_hardly_more_panels_than_the_distinct_ones_that_change(system):
    (rendered, changed, distinct), _ = fight_for_five(system)
    assert distinct > 3
    assert rendered < min(changed, 1.25 * distinct)


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_wound_or_a_new_turn_sends_rows_of_the_order_and_not_all_of_it(system):
    _, frames = fight_for_five(system)
    contents = [frame.get("content", "") for frame in frames]
    whole = sum('id="panel-table-order"' in it for it in contents)
    by_rows = sum('<li id="turn-' in it for it in contents) - whole
    assert by_rows > 2 * whole > 0


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_plain_jinja_would_send_the_same_frames(system, monkeypatch):
    _, frames = fight_for_five(system)
    monkeypatch.setattr(rendering, "QuickEnvironment", jinja2.Environment)
    assert fight_for_five.__wrapped__(system)[1] == frames
