"""Jinja, made quicker for a table, where five seats render nearly the same panels after every blow."""

import marshal
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, Template
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro
from markupsafe import Markup

# Room for what a few hundred tables show at once. Arguments that weigh more seldom come twice.
MOST_CALLS = 8192
MOST_BYTES = 2000
# Later versions mark shared objects, so that equal arguments would not always give equal bytes.
MARSHAL_VERSION = 2
_DICT_METHODS = frozenset(dir(dict))


@lru_cache(maxsize=MOST_CALLS)
def _remembered(macro: Macro, call: bytes, /, **markup: Markup) -> str:
    arguments, named = marshal.loads(call)
    return macro(*arguments, **named, **markup)


def _remembering(macro: Macro) -> Callable[..., str]:
    def call(*arguments: Any, **named: Any) -> str:
        markup = named and {name: named.pop(name) for name in list(named) if type(named[name]) is Markup}
        try:
            # It takes only plain data of exact types, so text is never mistaken for markup.
            key = marshal.dumps((arguments, named), MARSHAL_VERSION)
        except ValueError:
            key = None
        if key is None or len(key) + sum(map(len, markup.values())) > MOST_BYTES:
            return macro(*arguments, **named, **markup)
        return _remembered(macro, key, **markup)

    return call


class _Template(Template):
    def make_module(self, vars: dict[str, Any] | None = None, *more: Any, **named: Any) -> TemplateModule:
        """A macro that is imported without context sees only its arguments, so its result can be kept."""
        module = super().make_module(vars, *more, **named)
        if vars is None:
            for name, macro in list(module.__dict__.items()):
                if isinstance(macro, Macro):
                    setattr(module, name, _remembering(macro))
        return module


class QuickEnvironment(Environment):
    template_class = _Template

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Sections are dicts, and Jinja gets to a key only by way of an AttributeError."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every rendering copies them, which is slow from the ChainMap that Jinja would make."""
        return {**self.globals, **(d or {})}
