"""The tables and lists of a Markdown document, each with the title above it.

Cut by lines and not with a Markdown parser: real notes have tables that no parser takes for one.
"""

import re
from dataclasses import replace

from app.importers.limits import MOST_COLUMNS, MOST_ROWS, require_at_most
from app.importers.sources.markup import from_html, from_markdown
from app.importers.sources.sheet import Line, Sheet, line_of
from app.importers.sources.typed import typed_lines

_RULE = re.compile(r"(?=.*[|+])(?=.*[-=])[-=:|+ \t]+")
_ROW = re.compile(r"\||\**[0-9][^|]{0,12}\|")
_UNDERLINE = re.compile("=+|-{3,}")
_QUOTE = re.compile(r"^(?: *> ?)+(?![0-9=])")
_TITLE = re.compile(r"#{1,6} *(?P<heading>.+)|(?:\*\*|__)(?P<bold>[^*]+)(?:\*\*|__):?|(?:Table|Таблица): .+")
_ITEM = re.compile(r"\s*(?:[-*+•] |\**[0-9])")
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")
_HTML_ROW = re.compile(r"<tr\b[^<>]*>", re.IGNORECASE)
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)
_HTML_EDGE = re.compile(r"(</?table\b[^<>]*>)", re.IGNORECASE)
_LONGEST_LINE = 50_000

Numbered = list[tuple[int, str]]


def has_tables(text: str) -> bool:
    lines = text.split("\n")
    fenced = sum(line.startswith("|") and line.rstrip().endswith("|") for line in lines)
    return fenced > 1 or any(_is_rule(_QUOTE.sub("", line)) for line in lines) or bool(_HTML_ROW.search(text))


def markdown_sheets(text: str) -> list[Sheet]:
    text = re.sub(r"\A---\n.*?\n---\n", lambda front: "\n" * front[0].count("\n"), text, flags=re.DOTALL)
    lines = [_QUOTE.sub("", line[:_LONGEST_LINE]).strip() for line in _html_as_pipes(text).split("\n")]
    sheets: list[Sheet] = []
    title = lead = ""
    blocks = _blocks(lines)
    has_prose = sum(kind == "list" or (kind == "prose" and len(block)) for kind, block in blocks) > 2 or any(
        kind == "table" for kind, _ in blocks
    )
    for kind, block in blocks:
        if kind in ("table", "list"):
            # A header and its rule are no rows.
            require_at_most(len(block) - 2, MOST_ROWS, "rows")
        if kind == "table":
            sheets.append(replace(_table(block), title=title, lead=lead))
        elif kind == "list":
            items = typed_lines([(number, _item_text(text)) for number, text in block])
            sheets.append(Sheet(items, title, lead, typed=True, incidental=has_prose, bulleted=True))
        elif kind == "id" and sheets:
            sheets[-1] = replace(sheets[-1], id=block[0][1].removeprefix("^"))
        elif kind == "title":
            title = from_markdown(block[-1][1].strip("# ")).strip(": ")
        lead = from_markdown(block[-1][1]) if kind == "prose" else ""
    return sheets


def _is_rule(line: str) -> bool:
    return len(line) < 5000 and bool(_RULE.fullmatch(line))


def _blocks(lines: list[str]) -> list[tuple[str, Numbered]]:
    """Runs of one kind of line. Blank lines part two tables only if the second has its own header."""
    blocks: list[tuple[str, Numbered]] = []
    for at, line in enumerate(lines):
        if not line or line.startswith("```") or _UNDERLINE.fullmatch(line):
            continue
        below = lines[at + 1] if at + 1 < len(lines) else ""
        above = blocks[-1][0] if blocks and lines[at - 1] else ""
        kind = _kind(line, above, below)
        if not blocks or kind != blocks[-1][0] or (not above and _is_rule(below)):
            blocks.append((kind, []))
        blocks[-1][1].append((at + 1, line))
    return blocks


def _kind(line: str, above: str, below: str) -> str:
    if re.fullmatch(r"\^[\w-]+", line):
        return "id"
    if _is_rule(line) or _ROW.match(line) or ("|" in line and (above == "table" or _is_rule(below))):
        return "table"
    if _ITEM.match(line):
        return "list"
    if _TITLE.fullmatch(line) or (_UNDERLINE.fullmatch(below) and not above):
        return "title"
    return "list" if above == "list" else "prose"


def _item_text(line: str) -> str:
    return from_markdown(re.sub(r"^[*+] ", "- ", line))


def _table(block: Numbered) -> Sheet:
    lines = [_cells(number, text) for number, text in block if not _is_rule(text)]
    return Sheet(lines, headed=len(block) > 1 and _is_rule(block[1][1]) and bool(lines and lines[0].cells))


def _cells(number: int, text: str) -> Line:
    cells = _PIPE.split(text.removeprefix("|"))
    require_at_most(len(cells), MOST_COLUMNS, "columns")
    return line_of(number, [from_markdown(cell.replace("\\|", "|")) for cell in cells])


def _html_as_pipes(text: str) -> str:
    parts = _HTML_EDGE.split(text)
    for at in range(1, len(parts), 2):
        opens, parts[at] = not parts[at].startswith("</"), "\n"
        if opens:
            caption, *rows = _HTML_ROW.split(parts[at + 1])
            piped = ["|" + "|".join(map(_html_cell, _HTML_CELL.split(row)[1:])) for row in rows]
            title = f"# {from_html(caption)}" if from_html(caption) else ""
            parts[at + 1] = "\n".join([title, "", *piped[:1], "|-|", *piped[1:]])
    return "".join(parts)


def _html_cell(cell: str) -> str:
    return " ".join(from_html(cell).split()).replace("|", "\\|")
