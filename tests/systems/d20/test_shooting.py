import pytest

from tests.support.d20_duel import attack, damage, duel, totals
from tests.support.table import of_type


def archer(**more):
    return duel(
        ["bow", "arrows"], **{"perception": 4, "archery": 5, "distance": 5, "foe": {"ac": 12}, **more}
    )


def needs(events):
    return of_type(events, "attack")[0]["needs"]


def test_a_shot_adds_the_ammunition_and_neither_strength_nor_a_half():
    table = archer()
    table.do("set_quality", character="ada", card="arrows", quality=2)
    events = attack(table, 14)
    assert (totals(events), damage(events)) == ([23], 14)


@pytest.mark.parametrize("face", [2, 19])
def test_a_shot_uses_one_piece_hit_or_miss(face):
    table = archer()
    attack(table, face)
    table.do("end_turn", actor="orc")
    assert table.view()["actions"]["attacks"][0]["ammunition"] == 19


@pytest.mark.parametrize(("aim", "ac"), [("motionless", 12), ("moving", 15), ("by_sound", 42), (None, 15)])
def test_aiming_raises_armour_class(aim, ac):
    assert needs(attack(archer(), 10, aim=aim)) == ac


def test_the_gm_says_how_a_fighter_is_shot_at_and_a_player_cannot():
    table = archer()
    player = table.seat("Ann", "ada")
    assert table.refuses("attack", by=player, actor="ada", target="orc", aim="motionless") == "gm_sets_aim"
    table.do("set_aim", character="orc", aim="motionless")
    assert needs(table.do("attack", by=player, actor="ada", target="orc")) == 12


def test_an_unseen_target_is_shot_at_by_sound():
    table = archer()
    table.do("set_hidden", character="orc", hidden=True)
    assert needs(attack(table, 10)) == 42


@pytest.mark.parametrize("stance", ["dodge", "block", "deflect"])
def test_a_shot_meets_no_stance_penalty_and_pushes_through_nothing(stance):
    events = attack(archer(stance=stance), 2)
    assert (needs(events), damage(events), of_type(events, "push")) == (15, 0, [])


@pytest.mark.parametrize(("stance", "ac"), [("dodge", 10 + 2 + 3), ("block", 10 + 2 + 2 + 3)])
def test_whoever_is_shot_at_defends_with_dodge_and_with_a_raised_shield(stance, ac):
    table = archer(foe={"dodge": 2, "shields": 9}, foe_equip=["shield"], stance=stance)
    assert needs(attack(table, 10)) == ac


def test_quality_is_at_most_five_and_only_of_what_is_carried():
    table = archer()
    assert table.refuses("set_quality", character="ada", card="bow", quality=6) == "quality_out_of_range"
    assert table.refuses("set_quality", character="ada", card="sword", quality=1) == "not_carried"
