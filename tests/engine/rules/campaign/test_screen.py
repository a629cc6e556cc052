"""The GM's screen."""

import pytest

from app.engine.kernel.seats import SPECTATOR
from app.engine.model.monster import Monster
from tests.support.stage import duel, party_of, save, turn, walk
from tests.support.table import GAMES, of_type


def screened(table):
    table.do("edit_campaign", gm_screen=True)
    return table


def test_it_is_off_by_default_and_players_see_when_it_is_up():
    table = party_of(1)
    assert table.view(SPECTATOR)["campaign"]["gm_screen"] is False
    assert screened(table).view(SPECTATOR)["campaign"]["gm_screen"] is True


def test_players_learn_the_same_of_a_foes_blow_whatever_its_dice_showed_and_whether_they_were_entered():
    seen = []
    for dice in ([9, 1], [12, 2]):
        table = screened(duel(ada={"initiative": 1}, orc={"initiative": 12}))
        anna = table.seat("Anna", "ada")
        assert table.do("attack", actor="orc", target="ada", dice=dice)[0]["face"] == dice[0]
        seen.append((table.log(anna), table.view(anna)))
    assert seen[0] == seen[1] and "face" not in str(seen[0]) and "entered" not in str(seen[0])
    table.answer("dodge", dice=[1, 3])
    dodge, damage = table.log(anna)[-2:]
    assert (dodge["face"], damage["screened"], "terms" in damage) == (1, True, False) and damage["damage"]


@pytest.mark.parametrize("game", GAMES)
def test_no_die_of_a_foe_reaches_players_and_every_die_of_a_hero_does(game):
    table = screened(party_of(1, system=game, max_hp=900))
    save(table, "monster", "rat", stats={**table.world.get(Monster, "rat").stats, "max_hp": 900})
    table.do("set_standing", character="ada", kind="dodge", option="take") if game == "d12" else None
    table.do("start_fight", monsters={"rat": 1}, distance=0)
    for _ in range(30):
        table.do("play_turn", actor=turn(table)[1])
    log = table.log(SPECTATOR)
    blows = {
        side: [it for it in of_type(log, "attack") if it["character"]["side"] == side]
        for side in ("party", "foes")
    }
    wounds = [it for it in of_type(log, "damage") if it["character"]["side"] == "party"]
    assert blows["foes"] and wounds and "'face'" not in str([blows["foes"], wounds])
    assert blows["party"] and all("'face'" in str(it) for it in blows["party"])


def test_the_encounter_die_and_the_gms_free_rolls_are_behind_it_and_a_players_are_not():
    table = screened(party_of(1))
    anna = table.seat("Anna", "ada")
    walk(table, 4)
    table.do("roll", expression="1d20", dice=[17])
    table.do("roll", by=anna, expression="1d20")
    (encounter,), (gms, own) = (of_type(table.log(anna), type) for type in ("encounter_roll", "rolled"))
    assert (encounter["result"], "face" in encounter, "total" in gms, "total" in own) == (
        "quiet",
        False,
        False,
        True,
    )


def test_what_the_gm_deals_or_rules_in_a_heros_turn_is_thrown_behind_it():
    table = screened(duel())
    table.do("apply_effect", characters=["ada"], effect={"kind": "damage", "amount": "2d6"}, dice=[1, 1])
    table.do("attempt", actor="ada", text="Jump")
    effects = [{"kind": "damage", "amount": "1d6"}]
    table.do("rule_on", decision=table.view()["pending"]["id"], effects=effects, dice=[1])
    assert [it.get("screened") for it in of_type(table.log(SPECTATOR), "effect_damage")] == [True, True]
