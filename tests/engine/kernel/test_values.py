"""`Value.but` fills pydantic's slots itself, so a new pydantic must leave it equal to `model_copy`."""

from pydantic import BaseModel

from app.engine.model.card import Item


def test_but_makes_what_model_copy_makes():
    item = Item(card="rope")
    ours, theirs = item.but(count=3), item.model_copy(update={"count": 3})
    assert [getattr(ours, slot) for slot in BaseModel.__slots__] == [
        getattr(theirs, slot) for slot in BaseModel.__slots__
    ]
    assert ours.model_dump(exclude_unset=True) == {"card": "rope", "count": 3}
    assert item.model_dump(exclude_unset=True) == {"card": "rope"}
