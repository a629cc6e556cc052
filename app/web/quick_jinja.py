"""Jinja without the generality that our templates never use, which is a third of what rendering costs.

It assumes that everything is escaped, nothing is async, and no function asks for the context. Then its output
is plain Jinja's, and `jinja2.Environment` can take its place at any time. It overrides private parts of the
compiler, which is why Jinja's version has an upper bound.
"""

from collections.abc import Callable, MutableMapping
from functools import partial
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Macro
from jinja2.utils import missing
from markupsafe import Markup, escape

_DICT_ATTRIBUTES = frozenset(dir(dict))

# `Markup(text)` first asks whether the text knows how to mark itself up.
safe: Callable[[str], Markup] = partial(str.__new__, Markup)


class _Generator(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """A plain call, not one through `context.call`."""
        self.visit(node.node, frame)
        # `signature` writes a comma before each argument, so something must come first.
        self.write("(*()")
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("environment.direct_macro(")
        super().macro_def(macro_ref, frame)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.escaped(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")


class QuickEnvironment(Environment):
    code_generator_class = _Generator
    finalize: Callable[[Any], Any]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering and each import copies them, and Jinja's `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Sections are dicts, and Jinja would try a key only after an `AttributeError`."""
        if type(obj) is dict and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute] if attribute in obj else self.undefined(obj=obj, name=attribute)
        return super().getattr(obj, attribute)

    def escaped(self, value: Any) -> str:
        kind = type(value)
        if kind is Markup or (kind is str and value.isalnum()):
            text: str = value
            return text
        return str(value) if kind is int else escape(self.finalize(value))

    def direct_macro(self, macro: Macro) -> Callable[..., Any]:
        """A macro that is called with plain arguments needs no matching of them."""
        if macro.caller or macro.catch_kwargs or macro.catch_varargs:
            return macro
        body, count = macro._func, len(macro.arguments)
        left_out = [(missing,) * (count - given) for given in range(count + 1)]

        def call(*given: Any, **named: Any) -> Any:
            if named or len(given) > count:
                return macro(*given, **named)
            return safe(body(*given, *left_out[len(given)]))

        return call
