"""Jinja, made quicker for a table, where five seats render nearly the same panels after every blow."""

import marshal
import time
from collections.abc import Callable, Hashable, MutableMapping
from types import CodeType
from typing import Any

from jinja2 import BytecodeCache, Environment, Template
from jinja2.bccache import Bucket
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro
from markupsafe import Markup

# Room for what a few hundred tables show at once. Arguments that weigh more seldom come twice.
MOST_CALLS = 32_768
MOST_BYTES = 2000
GENERATION_SECONDS = 5
# Later versions mark shared objects, so that equal arguments would not always give equal bytes.
MARSHAL_VERSION = 2
_DICT_METHODS = frozenset(dir(dict))


class _Recent:
    """What was asked for in this spell or the last, so that memory follows the tables that are busy now."""

    def __init__(self) -> None:
        self._now: dict[Hashable, str] = {}
        self._before: dict[Hashable, str] = {}
        self._ends = 0.0

    def get(self, key: Hashable, make: Callable[[], str]) -> str:
        if (found := self._now.get(key)) is None:
            if (found := self._before.pop(key, None)) is None:
                found = make()
            if (now := time.monotonic()) > self._ends or len(self._now) >= MOST_CALLS:
                self._before, self._now, self._ends = self._now, {}, now + GENERATION_SECONDS
            self._now[key] = found
        return found


_recent = _Recent()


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
        return _recent.get((macro, key, *markup.items()), lambda: macro(*arguments, **named, **markup))

    return call


class _Compiled(BytecodeCache):
    """A template compiles to the same code in every language, so it is compiled once."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


COMPILED = _Compiled()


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
