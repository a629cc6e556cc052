"""A note's Markdown as HTML that is safe to put in a page. Typed HTML stays text."""

import re
from collections.abc import Sequence
from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

# Only what was uploaded to this campaign: a picture from elsewhere would tell its host who is reading.
_OWN_PICTURE = re.compile(r"pictures/[0-9a-f]{32}")
# The page has the first two levels of heading.
_HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5", "h4": "h6", "h5": "h6"}
_TAGS = "p br hr h3 h4 h5 h6 em strong s code pre blockquote ul ol li a img table thead tbody tr th td"

_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])


def _fit_for_the_page(tokens: Sequence[Token]) -> None:
    for token in tokens:
        token.tag = _HEADINGS.get(token.tag, token.tag)
        if token.type == "image" and not _OWN_PICTURE.fullmatch(str(token.attrs["src"])):
            token.type, token.content = "text", f"![{token.content}]({token.attrs['src']})"
        _fit_for_the_page(token.children or ())


@lru_cache(maxsize=256)
def as_html(text: str) -> str:
    tokens = _markdown.parse(text)
    _fit_for_the_page(tokens)
    return nh3.clean(
        _markdown.renderer.render(tokens, _markdown.options, {}),
        tags=set(_TAGS.split()),
        attributes={"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )
