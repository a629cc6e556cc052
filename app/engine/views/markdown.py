"""Markdown as HTML that is safe to put in a page. Typed HTML stays text."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from importlib import import_module
from typing import NamedTuple

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from app.engine.dice.inline import dice_in, formula_of
from app.engine.rules.chat.commands import LONGEST_LABEL
from app.engine.rules.notes.links import LINK, UNKNOWN, is_address, is_roll

# Only what was uploaded to this campaign: a picture from elsewhere would tell its host who is reading.
OWN_PICTURE = re.compile(r"pictures/([0-9a-f]{32})")
MOST_FILLED_CELLS = 3000
# The page has the first two levels of heading.
_HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5", "h4": "h6", "h5": "h6"}
_TAGS = "p br hr h3 h4 h5 h6 em strong s code pre blockquote ul ol li a img table thead tbody tr th td"
_ATTRIBUTES = {
    "a": {"href", "target", "class"},
    "img": {"src", "alt"},
    "ol": {"start"},
    "button": {"type", "class", "title", "data-opens", "data-command"},
    "span": {"class"},
}


class Link(NamedTuple):
    # What stands between the brackets.
    written: str
    kind: str
    key: str
    name: str
    # Marked for the note's author: not everyone knows of it.
    is_secret: bool


class Rolling(NamedTuple):
    """How a click on a roll is sent."""

    to: str | None
    with_label: bool


class Reading(NamedTuple):
    """What a note's links and rolls are for one reader."""

    links: tuple[Link, ...]
    # None for one who only watches.
    rolling: Rolling | None


def _link(link: Link, words: str) -> str:
    look, label = "link secret" if link.is_secret else "link", escape(words or link.name)
    if link.kind == "note":
        return f'<a class="{look}" href="journal?subject={escape(link.key)}">{label}</a>'
    address = escape(f"dialog/link?subject={link.kind}:{link.key}")
    return f'<button type="button" class="{look}" data-opens="{address}">{label}</button>'


def _roll(formula: str, shown: str, rolling: Rolling | None, label: str = "") -> str:
    if rolling is None:
        return escape(f"{label} ({shown})" if label else shown)
    said = label[:LONGEST_LABEL] if rolling.with_label else ""
    command = escape(json.dumps({"type": "roll", "expression": formula, "label": said, "to": rolling.to}))
    button = f'type="button" class="roll" title="{escape(shown)}" data-command="{command}"'
    return f"<button {button}>{escape(label or shown)}</button>"


def _brackets(state: StateInline, silent: bool) -> bool:
    """`[[…]]` that is neither a link nor a roll is left to Markdown."""
    found = LINK.match(state.src, state.pos, state.posMax) if "links" in state.env else None
    if found is None:
        return False
    written, words = found["target"].strip(), (found["words"] or "").strip()
    if link := state.env["links"].get(written):
        html = _link(link, words)
    elif written == UNKNOWN or is_address(written):
        html = f'<span class="unknown">{UNKNOWN}</span>'
    elif is_roll(written):
        html = _roll(written, written, state.env["rolling"], words)
    else:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = html
    state.pos = found.end()
    return True


_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_markdown.inline.ruler.before("link", "brackets", _brackets)
# Short rows are filled up with empty cells, and the library would make 65,536 of them out of one note.
vars(import_module("markdown_it.rules_block.table"))["MAX_AUTOCOMPLETED_CELLS"] = MOST_FILLED_CELLS
# It lists its rules on first use, and a second thread would meanwhile parse with none and never finish.
_markdown.parse("*ready*")


def _with_rolls(text: str, rolling: Rolling) -> Iterator[str]:
    end = 0
    for found in dice_in(text):
        yield escape(text[end : found.start()]) + _roll(formula_of(found), found[0], rolling)
        end = found.end()
    yield escape(text[end:])


def _fit_for_the_page(tokens: Sequence[Token], rolling: Rolling | None) -> None:
    is_in_link = False
    for token in tokens:
        token.tag = _HEADINGS.get(token.tag, token.tag)
        if token.type in ("link_open", "link_close"):
            is_in_link = token.type == "link_open"
            token.attrs |= {"target": "_blank"} if is_in_link else {}
        elif token.type == "image" and not OWN_PICTURE.fullmatch(str(token.attrs["src"])):
            token.type, token.content = "text", f"![{token.content}]({token.attrs['src']})"
        elif token.type == "text" and rolling and not is_in_link:
            token.type, token.content = "html_inline", "".join(_with_rolls(token.content, rolling))
        elif token.type == "inline":
            _fit_for_the_page(token.children or (), rolling)


@lru_cache(maxsize=256)
def as_html(text: str, reading: Reading | None = None) -> str:
    """Only a note has a `reading`. Without one, double brackets and dice are plain text."""
    env = {"links": {it.written: it for it in reading.links}, "rolling": reading.rolling} if reading else {}
    tokens = _markdown.parse(text, env)
    _fit_for_the_page(tokens, reading.rolling if reading else None)
    return nh3.clean(
        _markdown.renderer.render(tokens, _markdown.options, {}),
        tags={*_TAGS.split(), *_ATTRIBUTES},
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
    )
