"""When a panel can be sent as some of its rows."""

import pytest

from app.web.rows import Rendered, changed_rows


def panel(title, *rows):
    return Rendered(f"<h2>{title}</h2><ul>{''.join(rows)}</ul>", list(rows))


ANN, BOB = '<li id="ann">5</li>\n', '<li id="bob">5</li>\n'
HURT = BOB.replace("5", "4")


def test_only_the_row_that_differs_is_sent():
    swaps = changed_rows(panel("1", ANN, BOB), panel("1", ANN, HURT))
    assert swaps == '<li id="bob" hx-swap-oob="outerMorph">4</li>'


@pytest.mark.parametrize(
    "after",
    [panel("2", ANN, HURT), panel("1", BOB, ANN), panel("1", HURT), panel("1", ANN, "<li>4</li>")],
    ids=["the title too", "the order", "the number", "a row with no id"],
)
def test_any_other_change_sends_the_whole_panel(after):
    assert changed_rows(panel("1", ANN, BOB), after) is None
