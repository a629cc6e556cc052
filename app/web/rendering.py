"""Templates: one Jinja environment for each language."""

import json
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, pass_context
from markupsafe import Markup, escape

from app.engine.kernel.text import LANGUAGES, Language, Translated, in_language, localise
from app.engine.kernel.values import Json
from app.engine.views.markdown import as_html
from app.locales import words
from app.resources import resource
from app.web.outlines import outline
from app.web.quick_jinja import QuickEnvironment, safe
from app.web.rows import row
from app.web.statics import icon_address
from app.web.submissions import once

Macros = dict[str, Callable[..., Markup]]

_as_json = json.JSONEncoder(ensure_ascii=False, default=dict).encode


def command(**fields: Any) -> Markup:
    """The attribute that makes a button or a form send this command."""
    return safe(f'data-command="{escape(_as_json(fields))}"')


def percent(chance: float | None) -> str:
    """Never rounded to a certainty that is not one."""
    if chance is None:
        return "?"
    return f"{round(chance * 100) if chance in (0, 1) else min(99, max(1, round(chance * 100)))}%"


def signed(number: int) -> str:
    return f"− {-number}" if number < 0 else f"+ {number}"


class Renderer:
    def __init__(self, prefix: str, version: str) -> None:
        self.version = version
        self._environments = {language: _environment(language, prefix, version) for language in LANGUAGES}
        self.names = frozenset(self._environments["en"].list_templates())
        self.panels_of = cache(self._panels_of)
        self.macros = cache(self._macros)

    def template(self, name: str, language: Language) -> Template:
        return self._environments[language].get_template(name)

    def render(self, template: str, language: Language, /, **values: Any) -> Markup:
        return Markup(self.template(template, language).render(values))

    def page(self, name: str, language: Language, /, **values: Any) -> Markup:
        return self.render(f"pages/{name}.html", language, **values)

    def inside(self, folder: str) -> list[str]:
        return sorted(name for name in self.names if name.rpartition("/")[0] == folder)

    def _panels_of(self, template: str) -> tuple[str, ...]:
        files = (file for name in outline(template).places for file in self.panel_files(name))
        return tuple(dict.fromkeys(files))

    def panel_files(self, name: str) -> list[str]:
        single = f"panels/{name}.html"
        return [single] if single in self.names else self.inside(f"panels/{name}")

    def _macros(self, language: Language, system: str, group: str) -> Macros:
        """The macros of `templates/<group>/`, and over them the system's own from its `<group>*.html`."""
        own = [name for name in self.inside(f"systems/{system}") if name.rpartition("/")[2].startswith(group)]
        modules = (self.template(name, language).module for name in (*self.inside(group), *own))
        return {name: macro for module in modules for name, macro in vars(module).items() if callable(macro)}

    def log_line(self, language: Language, system: str, event: Json) -> Markup:
        """An event with no macro of its own is its message in the catalogue."""
        macros = self.macros(language, system, "events")
        screened = macros["screened"](event).strip() if event.get("screened") else ""
        return Markup(screened or macros.get(event["type"], macros["plain"])(event).strip())


def _never_folded(wording: Callable[[object], str]) -> Callable[[object, object], str]:
    """Jinja would work out `"ac"|stat` once, as it compiles, but each campaign has its own names."""
    return pass_context(lambda _, value: wording(value))


def _environment(language: Language, prefix: str, version: str) -> Environment:
    say, static = words(language), f"{prefix}/static/{version}"

    plain = cache(say.html)

    def t(key: str, /, **values: Any) -> Markup:
        return say.html(key, **values) if values else plain(key)

    @lru_cache(maxsize=1024)
    def picture(style: str, address: str) -> Markup:
        return Markup('<svg class="{}" aria-hidden="true"><use href="{}/{}"/></svg>').format(
            style, static, address
        )

    environment = QuickEnvironment(
        loader=FileSystemLoader(resource("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
        finalize=lambda value: in_language(value, language) if type(value) is Translated else value,
    )
    environment.policies["json.dumps_kwargs"] = {"sort_keys": True, "default": dict}
    environment.filters |= {
        "percent": percent,
        "signed": signed,
        "formula": _never_folded(say.formula),
        "typed": _never_folded(say.typed),
        "stat": _never_folded(partial(say.name, "stat.")),
        "talent": _never_folded(partial(say.name, "talent.")),
        "markdown": lambda text: Markup(as_html(in_language(text, language))),
        "text": lambda text: localise(text, language),
    }
    environment.globals |= {
        "t": t,
        "words": say,
        "language": language,
        "languages": LANGUAGES,
        "root": prefix,
        "static": static,
        "command": command,
        "both": lambda key: {each: words(each)(key) for each in LANGUAGES},
        "once": once,
        "row": row,
        "icon": lambda name: picture("icon", icon_address(name)),
        "glyph": lambda name: picture("glyph", f"glyphs.svg#{name}"),
        "script_words": {key[3:]: text for key, text in say.messages.items() if key.startswith("js.")},
    }
    return environment
