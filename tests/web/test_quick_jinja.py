"""Our quicker Jinja against the plain one."""

import pytest
from jinja2 import Environment, StrictUndefined, UndefinedError, nodes
from markupsafe import Markup

from app.web.quick_jinja import QuickEnvironment
from app.web.rendering import Renderer

MACROS = """
{% macro pair(a, b="<b>") %}[{{ a }}|{{ b }}]{% endmacro %}
{% macro around(a) %}({{ caller(a) }}){% endmacro %}
{% macro many() %}{{ varargs|join("&") }}{{ kwargs.it }}{% endmacro %}
"""
VALUES = {"text": "<i>\"'&", "word": "Ёж7", "html": Markup("<br>"), "row": {"name": "<", "items": 1, "n": -3}}


def rendered(kind, source):
    environment = kind(
        autoescape=True, undefined=StrictUndefined, finalize=lambda it: "-" if it is None else it
    )
    return environment.from_string(MACROS + source).render(VALUES)


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }}{{ word }}{{ html }}{{ row }}{{ row.n }}{{ row.get('no') }}",
        "{{ 1.5 * row.n }}{{ row.n > 0 }}",
        "{{ pair(text) }}{{ pair(html, text) }}{{ pair(b=text, a=pair(1)) }}{{ pair(text) ~ text }}",
        "{% call(it) around(text) %}{{ it }}{% endcall %}{{ many(text, html, it=text) }}",
        "{% set block %}{{ text }}{{ html }}{% endset %}{{ block }}{{ block|upper }}{{ pair(*[text, 2]) }}",
        "{% for name, it in row.items() %}{{ loop.cycle(text, name) }}{{ pair(it) }}{% endfor %}",
        "{{ row.name }}{{ row.absent is defined }}{{ text if not row }}{{ row.absent|default(text) }}",
    ],
)
def test_it_gives_what_plain_jinja_gives(source):
    assert rendered(QuickEnvironment, source) == rendered(Environment, source)


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("{{ row.absent }}", UndefinedError),
        ("{{ pair() }}", UndefinedError),
        ("{{ pair(1, 2, 3) }}", TypeError),
    ],
)
def test_a_mistake_in_a_template_still_fails(source, error):
    with pytest.raises(error):
        rendered(QuickEnvironment, source)


def test_our_templates_use_nothing_that_it_leaves_out():
    renderer = Renderer("", "test")
    environment = renderer.template("ui.html", "en").environment
    assert (environment.autoescape, environment.is_async) == (True, False)
    assert [name for name, it in environment.globals.items() if hasattr(it, "jinja_pass_arg")] == []
    for name in renderer.names:
        tree = environment.parse(environment.loader.get_source(environment, name)[0])
        assert tree.find(nodes.EvalContextModifier) is None, f"{name} changes autoescaping"
