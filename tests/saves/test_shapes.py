"""A change that old data would not fit is noticed."""

from typing import Literal

import pytest
from pydantic import Field, create_model

from app.engine.kernel.values import Value
from tests.saves.freezing import PRESENT, read_json
from tests.saves.shapes import breaks, shapes


def test_no_stored_field_has_changed_without_a_new_format_or_a_default():
    assert breaks(read_json(PRESENT / "shapes.json"), shapes()) == [], (
        "See “Changing a format” in docs/extending.md."
    )


def shape_with(**changes):
    fields = {"weight": (int, Field(le=10)), "kind": (Literal["axe", "bow"], "axe"), **changes}
    item = create_model("Item", __base__=Value, **{name: field for name, field in fields.items() if field})
    return {"pack": create_model("Pack", items=(tuple[item, ...] | None, None)).model_json_schema()}


@pytest.mark.parametrize(
    ("change", "is_safe"),
    [
        ({"price": (int, 0)}, True),
        ({"weight": (int | None, Field(le=99))}, True),
        ({"kind": (Literal["axe", "bow", "club"], "axe")}, True),
        ({"kind": (Literal["axe", "bow"], ...)}, False),
        ({"price": (int, ...)}, False),
        ({"weight": None}, False),
        ({"weight": (str, "")}, False),
        ({"weight": (int, Field(le=9))}, False),
        ({"kind": (Literal["axe"], "axe")}, False),
    ],
)
def test_the_check_tells_a_safe_change_from_one_that_old_data_would_not_fit(change, is_safe):
    assert (breaks(shape_with(), shape_with(**change)) == []) == is_safe
    assert breaks(shape_with(), {}) == ["pack is gone"]
