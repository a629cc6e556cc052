"""Parts of a panel that are rendered, and sent, by themselves."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

from markupsafe import Markup

from app.engine.kernel.cache import Cache

_START = re.compile(r'<\w+ id="[^"]+"')
MORPHS = ' hx-swap-oob="outerMorph"'


class Rendered(NamedTuple):
    html: str
    rows: list[str]


class _Rendering(NamedTuple):
    cache: Cache
    # What a row may show that is not among its arguments.
    beside: object
    rows: list[str]


_rendering: ContextVar[_Rendering | None] = ContextVar("rendering", default=None)


def row(macro: Callable[..., Markup], key: str, *arguments: object) -> Markup:
    """One element, with its `id` first. It is rendered again only for other arguments, so seats share it."""
    if (rendering := _rendering.get()) is None:
        return macro(*arguments)
    html = rendering.cache.recall((macro, key), (arguments, rendering.beside), lambda: macro(*arguments))
    rendering.rows.append(html)
    return html


def with_rows(cache: Cache, beside: object, render: Callable[[], str]) -> Rendered:
    rendering = _Rendering(cache, beside, [])
    token = _rendering.set(rendering)
    try:
        return Rendered(str.strip(render()), rendering.rows)
    finally:
        _rendering.reset(token)


def changed_rows(old: Rendered, new: Rendered) -> str | None:
    """The swaps that turn one into the other, or None if more has changed than the insides of rows."""
    if len(old.rows) != len(new.rows):
        return None
    patched, swaps = old.html, []
    for before, after in zip(old.rows, new.rows, strict=True):
        if before != after:
            start = _START.match(after)
            if start is None or not before.startswith(start[0]):
                return None
            patched = patched.replace(before, after)
            swaps.append(f"{start[0]}{MORPHS}{str.rstrip(after)[start.end() :]}")
    return "".join(swaps) if patched == new.html else None
