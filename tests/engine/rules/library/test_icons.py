from app.engine.model.card import Card
from tests.support.table import Table


def test_a_card_saved_without_an_icon_looks_like_its_type():
    table = Table()
    cards = {"tonic": {"type": "potion"}, "brew": {"type": "potion", "icon": "cauldron"}}
    things = [{"kind": "card", "key": key, "fields": {"name": key, **cards[key]}} for key in cards]
    table.do("save_to_library", things=things)
    assert [table.world.get(Card, key).icon for key in cards] == ["potion-ball", "cauldron"]
