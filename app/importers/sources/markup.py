"""Rich text as plain words. Links keep their labels, and rolls keep their dice."""

import html
import re

from markdown_it import MarkdownIt

_LONGEST_MARKDOWN = 5000
_MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")
_BREAK = re.compile(r"<(?:br|/p|/div|/li|/h\d|/tr)\b[^<>]*>", re.IGNORECASE)
# The result is shown as text, never as HTML, so this need only tidy. An HTML parser chokes on deep nesting.
_TAG = re.compile(
    r"<(script|style)\b.*?(?:</\1>|$)|<!--.*?(?:-->|$)|</?[a-z][^<>]*>", re.IGNORECASE | re.DOTALL
)
_CELL_END = re.compile(r"</t[dh]>", re.IGNORECASE)
_FOUNDRY_ROLL = re.compile(r"\[\[(/\w+ +)?([^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*)\]\](?:\{([^{}]*)\})?")
_FOUNDRY_LINK = re.compile(r"[@&]\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
# Obsidian's dice roller: `dice: [[Note#^id]]` or `dice: [](Note.md#^id)`.
_TABLE_LINK = re.compile(r"`dice[\w+-]*:[^`^]{0,200}\^([\w-]+)[^`]{0,200}`")
_ROLLER_CODE = re.compile(r"`(?:dice|dice-mod|encounter): *([^`|]*)[^`]*`")
_TOOLS_TAG = re.compile(r"\{@\w+ ([^{}|]*)(?:\|[^{}]*)?\}")
_TIMES = re.compile(r"(?<=[0-9)])\*(?=[0-9])")


def from_html(text: str) -> str:
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub("\n", _CELL_END.sub(" ", text)))
    lines = (" ".join(line.split()) for line in html.unescape(text).split("\n"))
    return "\n".join(filter(None, lines))


def from_markdown(text: str) -> str:
    if len(text) > _LONGEST_MARKDOWN or not re.search(r"[*_`\[<&\\~{]", text):
        return text.strip()
    if link := _TABLE_LINK.search(text):
        # Kept as a link, which the grid's reader follows.
        return f"{from_markdown(_TABLE_LINK.sub('', text))} [[{link[1]}]]".strip()
    for pattern in (_WIKI_LINK, _ROLLER_CODE, _TOOLS_TAG):
        text = pattern.sub(r"\1", text)
    # A bold title is often typed with a space inside its stars, and 2d6*10 is no emphasis.
    text = _TIMES.sub(r"\\*", text).replace("**", "")
    return from_html(_MARKDOWN.renderInline(text))


def from_foundry(text: str) -> str:
    return _FOUNDRY_LINK.sub(_link, _FOUNDRY_ROLL.sub(_roll, from_html(text)))


def _roll(found: re.Match[str]) -> str:
    command, label = (found[1] or "").strip(), found[3] or ""
    formula = re.sub(r"\[[^\[\]]*\]|\b\w+=", "", found[2].partition("#")[0]).strip()
    if command in ("", "/r", "/roll", "/gmr", "/gmroll", "/br", "/blindroll", "/damage", "/heal", "/healing"):
        return label if re.search(r"d[0-9]", label) else f"{formula} {label}".strip()
    return label or formula


def _link(found: re.Match[str]) -> str:
    return found[2] or re.sub(r" \w+=\S+", "", found[1]).rpartition(".")[2]
