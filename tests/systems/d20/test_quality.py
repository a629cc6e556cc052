"""B5: no way of coming by an item gives it more than the best quality."""

import pytest

from tests.support.table import Table


def saved(kind, **fields):
    return "save_to_library", {"things": [{"kind": kind, "fields": {"name": "New", **fields}}]}


WAYS = {
    "dealt": lambda item: ("deal_item", item),
    "sold": lambda item: saved("vendor", stock=[item]),
    "looted": lambda item: saved("monster", loot=[item]),
    "found": lambda item: saved("table", rows=[{"low": 1, "high": 12, "items": [item]}]),
    "earned": lambda item: ("write_quest", {"name": "New", "items": [item]}),
}


@pytest.mark.parametrize("way", WAYS)
def test_quality_stops_at_the_campaigns_best(way):
    table = Table("d20")
    type, fields = WAYS[way]({"card": "sword", "quality": 6})
    assert table.refuses(type, **fields) == "quality_out_of_range"
    table.do("set_rule", name="item_quality_max", value=6)
    table.do(type, **fields)
