"""A command with ten times the things does about ten times the work."""

import cProfile

import pytest

from app.engine.model.card import Card
from tests.support.table import Table


def swords(count, **fields):
    return [{"kind": "card", "key": f"sword{n}", **fields} for n in range(count)]


COMMANDS = {
    "new": lambda count: (
        "save_to_library",
        [{"kind": "card", "fields": {"name": "Gem", "type": "goods"}}] * count,
    ),
    "changed": lambda count: ("save_to_library", swords(count, fields={"hands": 2})),
    "copied": lambda count: ("copy_in_library", swords(count)),
}


def with_swords(count):
    table = Table("d12", "blank")
    sword = table.world.get(Card, "sword").model_dump(mode="json", exclude={"key"})
    things = [{**it, "fields": {**sword, "name": it["key"]}} for it in swords(count)]
    table.do("save_to_library", things=things)
    return table


@pytest.mark.parametrize("name", COMMANDS)
def test_calls_grow_with_the_things_and_not_with_their_square(name):
    def calls(count):
        table, (type, things) = with_swords(count), COMMANDS[name](count)
        with cProfile.Profile() as profile:
            table.do(type, things=things)
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(300) < 11 * calls(30)


def test_copies_in_one_command_each_get_a_key_and_a_name_of_their_own():
    table = with_swords(1)
    (copied,) = table.do("copy_in_library", things=swords(1) * 3)
    assert [(it["key"], it["name"]) for it in copied["things"]] == [
        ("card2", "sword0 (2)"),
        ("card2-2", "sword0 (3)"),
        ("card2-3", "sword0 (4)"),
    ]
