"""The triggers that ship in `rules/` do what their texts say."""

import pytest

from app.engine.model.character import Character, everyone, heroes
from app.engine.model.fight import Fight
from app.engine.model.party import Party, party_map
from app.engine.model.world_map import exits
from tests.support.table import GAMES, Table

REGENERATES = {"custom/percentile": "werewolf", "custom/two_d6": "serpent"}


def facing(game, monster):
    """The rat keeps the fight going when the monster falls."""
    table = Table(game, "demo")
    table.do("start_fight", monsters={monster: 1, "rat": 1}, distance=10)
    return table, next(it for it in everyone(table.world) if it.monster == monster)


def hurt(table, key, amount):
    table.do("apply_effect", characters=[key], effect={"kind": "damage", "amount": amount})
    return table.world.get(Character, key)


@pytest.mark.parametrize("game", GAMES)
def test_a_monster_regenerates_as_a_round_begins(game):
    table, monster = facing(game, REGENERATES.get(game, "troll"))
    wounded = hurt(table, monster.key, 10)
    while (fight := table.world.get(Fight)).round == 1:
        table.do("end_turn", actor=fight.turn)
    assert wounded.hp < table.world.get(Character, monster.key).hp < monster.hp


@pytest.mark.parametrize("game", GAMES)
def test_the_bailiff_has_a_second_phase_and_no_third(game):
    table, boss = facing(game, "bailiff")
    assert not hurt(table, boss.key, 1).conditions
    # In the folk tale it begins only once he has fallen.
    boss = hurt(table, boss.key, boss.hp if game == "custom/two_d6" else boss.hp // 2)
    assert boss.alive
    assert [bool(condition.modifiers) for condition in boss.conditions] == [True]
    assert not hurt(table, boss.key, boss.hp).alive


@pytest.mark.parametrize("game", ["d12", "d20", "custom/d20_ac"])
def test_the_pilgrims_boots_spare_two_food_in_a_cell(game):
    def food_after_a_step(*equip):
        table = Table(game, "demo")
        table.do("add_character", name="Walker", equip=equip)
        assert len(heroes(table.world)) == 5
        ways = exits(table.world, party_map(table.world), table.world.get(Party).cell)
        table.do("travel", path=[min(ways)])
        return table.world.get(Party).food

    assert food_after_a_step("pilgrims_boots") == food_after_a_step() + 2
