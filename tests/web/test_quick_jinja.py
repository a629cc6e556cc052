"""Keeping macros' results must change nothing that is rendered."""

from types import SimpleNamespace

import pytest
from jinja2 import DictLoader
from markupsafe import Markup

from app.web import quick_jinja
from app.web.quick_jinja import QuickEnvironment

MACROS = "{% macro show(value) %}{{ count() }}:{{ value }}{{ seat }}{% endmacro %}"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=1, monotonic=lambda: clock.now)
    monkeypatch.setattr(quick_jinja, "time", clock)
    monkeypatch.setattr(quick_jinja, "_recent", quick_jinja._Recent())
    return clock


def renderer(page):
    calls = iter(range(100))
    environment = QuickEnvironment(loader=DictLoader({"macros": MACROS, "page": page}), autoescape=True)
    environment.globals["count"] = lambda: next(calls)
    return environment.get_template("page").render


def test_an_imported_macro_runs_once_for_equal_arguments_and_tells_text_from_markup():
    render = renderer('{% import "macros" as m %}{{ m.show(value) }}')
    values = ("<b>", "<b>", Markup("<b>"), "<b>", 1, True)
    assert [render(value=value) for value in values] == [
        *("0:&lt;b&gt;", "0:&lt;b&gt;", "1:<b>", "0:&lt;b&gt;"),
        *("2:1", "3:True"),
    ]


def test_markup_that_is_passed_by_name_is_kept_too_and_apart_from_the_same_text():
    render = renderer('{% import "macros" as m %}{{ m.show(value=value) }}')
    values = (Markup("<b>"), "<b>", Markup("<b>"), Markup("<i>"))
    assert [render(value=value) for value in values] == ["0:<b>", "1:&lt;b&gt;", "0:<b>", "2:<i>"]


def test_what_is_still_asked_for_stays_and_the_rest_is_forgotten(clock):
    render = renderer('{% import "macros" as m %}{{ m.show(value) }}')
    assert [render(value="idle"), render(value="busy")] == ["0:idle", "1:busy"]
    for spell in range(2):
        clock.now += quick_jinja.GENERATION_SECONDS + 1
        render(value=spell)
        assert render(value="busy") == "1:busy"
    assert render(value="idle") == "4:idle"


def test_a_macro_that_sees_the_page_is_never_shared_between_seats():
    render = renderer('{% import "macros" as m with context %}{{ m.show("to ") }}')
    assert [render(seat=seat) for seat in ("gm", "watch")] == ["0:to gm", "1:to watch"]


def test_a_key_named_like_a_method_of_dicts_does_not_hide_the_method():
    assert (
        renderer("{{ pack.name }} {{ pack.items()|length }}")(pack={"name": "Sack", "items": 9}) == "Sack 2"
    )
