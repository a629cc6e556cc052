"""Cards change in the middle of a fight, with decisions pending and undo going on, and play continues."""

from random import Random

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.character import Character
from app.engine.rules.characters.stats import stat
from tests.support.random_play import next_command
from tests.support.table import ONE_OF_EACH, Table

FORMS = (
    {"type": "weapon", "hands": 1, "slot": None},
    {"type": "weapon", "hands": 2, "slot": None},
    {"type": "shield", "hands": 1, "slot": None},
    {"type": "potion", "hands": 0, "slot": None},
    {"type": "armour", "hands": 0, "slot": "hat"},
)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_play_goes_on_whatever_becomes_of_the_cards_in_hand(system, seed):
    table, random = Table(system, seed=seed), Random(seed)

    def save(key, form):
        fields = {"name": key, "bonuses": {"max_hp": random.randint(-9, 9)}, **form}
        table.do("save_to_library", things=[{"kind": "card", "key": key, "fields": fields}])

    for key, side in (("ada", "party"), ("orc", "foes")):
        save(f"{key}_blade", FORMS[0])
        save(f"{key}_board", FORMS[2])
        table.add(key, side=side, equip=[f"{key}_blade", f"{key}_board"], max_hp=200)
    table.do("start_fight", foes=["orc"], distance=0)
    for _ in range(40):
        table.attempt(*next_command(table.view(), random))
        if random.random() < 0.2:
            save(f"{random.choice(['ada', 'orc'])}_{random.choice(['blade', 'board'])}", random.choice(FORMS))
        assert table.view(SPECTATOR)["seq"] == table.view(GM)["seq"]
        for character in table.world.all(Character):
            assert character.hp <= stat(table.world, character, "max_hp")
