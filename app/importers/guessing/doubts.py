"""Whether a grid is a table to roll on at all. Prose, commands, ids and lists of goods are not."""

import re
from typing import Literal

from app.importers.grid import Grid, having
from app.importers.headings import COUNTERS, die_in, is_for_the_gm, meaning_of, names_a_setting
from app.importers.notes import Note, listed, note
from app.importers.tables.die import REAL_DICE
from app.importers.tables.ranges import read_column, rises

# What is only `likely` is taken from a file that has nothing surer.
Verdict = Literal["sure", "likely", "no"]

# Tick boxes, commands, markup, assignments, calls, addresses, bare numbers, paths and ids.
_CODE = re.compile(
    r"^\[[ xX]\] |"
    r"^[!/$@:{}<\\]\S|^\.\. |[{}]|\w=\S| = |^[\w.-]+\(.*\);?$|://|^[\W\d_]*$|^[\w.-]*[/\\][\w./\\-]+\.\w+$"
    r"|^(?=\S*[0-9])(?=\S*[A-Za-z])[\w.-]{12,}$"
)
# More lines than this above a typed list are a document that it is part of.
_MOST_TITLES = 3
# The lowest roll of d66. No other die begins higher.
_HIGHEST_FIRST_ROLL = 11


def _is_code(texts: list[str]) -> bool:
    return sum(bool(_CODE.search(text[:300])) for text in texts) * 2 > len(texts)


def _is_a_form(texts: list[str]) -> bool:
    """As a note's "Loot: a ring" and "XP: 300" are, and "Wolves: 1d6" is not."""
    return sum(bool(re.match(r"\w+( \w+)?: ", text)) and not die_in(text) for text in texts) * 2 > len(texts)


def verdict_on(grid: Grid) -> Verdict:
    words = having(grid.roles, "text", "each") or having(grid.roles, "secret")
    if rolls := words and having(grid.roles, "roll"):
        return _on_rolls(grid, rolls[0], words[0])
    if not words or len(grid.body) < 2:
        return "no"
    meanings = [meaning_of(heading) or names_a_setting(heading) for heading in grid.headings if heading]
    if having(grid.roles, "weight"):
        # A list of goods has weights too.
        return "no" if "scale" in meanings or meanings.count(False) > 2 else "sure"
    if grid.die or (having(grid.roles, "each") and having(grid.roles, "text")):
        return "sure"
    if _is_code(texts := grid.filled(words[0])) or _is_a_form(texts) or grid.sheet.incidental:
        return "no"
    if len(having(grid.roles, "text", "secret", "count", "each")) == 1:
        return "no" if _is_prose(grid, words[0]) else "sure" if grid.headings else "likely"
    return "likely" if meanings and all(meanings) and "scale" not in meanings else "no"


def _on_rolls(grid: Grid, column: int, text: int) -> Verdict:
    heading, spans = grid.heading(column), sorted({span for span in read_column(grid.column(column)) if span})
    meaning = None if heading.lower() in COUNTERS else meaning_of(heading)
    if grid.die or die_in(heading) or meaning == "roll" or having(grid.roles, "to"):
        return "sure"
    follow = spans and spans[0].low <= _HIGHEST_FIRST_ROLL and rises(spans) * 2 >= len(spans) - 1
    if not follow or meaning == "scale" or _is_code(grid.filled(text)):
        return "no"
    if any(span.low != span.high for span in spans):
        return "sure"
    if len(grid.body) < 2 or len(having(grid.roles, "secret")) > 2:
        return "no"
    if grid.sheet.incidental or (grid.sheet.typed and len(grid.above) > _MOST_TITLES):
        return "likely" if len(grid.body) in REAL_DICE else "no"
    return "likely" if grid.headings or rises(spans) < len(spans) - 1 else "sure"


def _is_prose(grid: Grid, column: int) -> bool:
    """Paragraphs, or sentences that run on from line to line."""
    texts = grid.column(column)
    ends = sum(text.endswith((".", "!", "?", "…", '."', "»")) for text in texts)
    runs_on = sum(text[:1].islower() or (". " in text and text[-1].isalpha()) for text in texts)
    is_wrapped = ends > 0 and runs_on * 3 >= len(texts) and any(text[:1].islower() for text in texts)
    is_spaced = grid.body[-1].number - grid.body[0].number >= 1.5 * (len(texts) - 1)
    is_parted = (is_spaced and ends * 2 >= len(texts)) or sum(map(len, texts)) > 300 * len(texts)
    return not (grid.sheet.bulleted or grid.headings) and (is_parted or is_wrapped)


def doubts_about(grid: Grid, verdict: Verdict) -> list[Note]:
    """What the GM is warned of, in a table that is read as it was guessed."""
    # Columns of ranges beside one of text can only be a table each.
    parted = [] if having(grid.roles, "text") else having(grid.roles, "each")
    doubtful = {
        "columns_kept_secret": [
            it for it in having(grid.roles, "secret") if not is_for_the_gm(grid.heading(it))
        ],
        "columns_made_tables": [it for it in parted if not names_a_setting(grid.heading(it))],
    }
    notes = [
        note(code, columns=listed([grid.heading(it) or it + 1 for it in columns]))
        for code, columns in doubtful.items()
        if columns
    ]
    return notes + ([note("not_sure")] if verdict == "likely" and having(grid.roles, "roll") else [])
