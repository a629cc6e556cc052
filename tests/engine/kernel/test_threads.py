"""Threads read worlds while the event loop goes on. Each test holds one at the worst moment."""

import runpy
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from threading import Barrier

from markdown_it.ruler import Ruler

from app.engine.kernel.cache import Cache, note_read
from app.engine.kernel.lazy import cached_property
from app.engine.views import markdown
from tests.support.table import Table


def test_two_objects_work_out_their_properties_at_once():
    both = Barrier(2, timeout=2)

    class Slow:
        @cached_property
        def place(self):
            return both.wait()

    things = [Slow(), Slow()]
    with ThreadPoolExecutor(2) as threads:
        places = list(threads.map(lambda it: it.place, things))
    assert [it.place for it in things] == places


def test_nothing_is_kept_that_was_built_from_a_result_while_it_was_being_forgotten():
    cache, food, meanwhile, reading = Cache(), [1], [], []

    class Name:
        def __hash__(self):
            if meanwhile:
                reading.append(threads.submit(meanwhile.pop()))
                wait(reading, 0.05)
            return 0

    name = Name()

    def doubled():
        return cache.get("doubled", lambda: 2 * stock())

    def stock():
        return cache.get(name, lambda: note_read("party") or food[0])

    stock()
    with ThreadPoolExecutor(1) as threads:
        food[0] = 5
        meanwhile.append(doubled)
        cache.forget([("party", "")])
    assert reading and doubled() == 10


def test_a_world_is_copied_while_a_thread_asks_it_for_a_kind_that_it_has_none_of():
    world, numbers, usual = Table().world, count(), sys.gettrace()

    def at_every_line(*_):
        world.by_key(f"kind {next(numbers)}")
        return at_every_line

    sys.settrace(at_every_line)
    try:
        twin = world.copy()
    finally:
        sys.settrace(usual)
    assert twin.entities() == world.entities()


def test_the_first_notes_find_the_parser_ready(monkeypatch):
    fresh = runpy.run_path(markdown.__file__)
    monkeypatch.delattr(Ruler, "__compile__")
    assert "<em>" in fresh["as_html"]("*Hello*")
