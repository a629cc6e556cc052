import pytest

from tests.support.d20_duel import attack, duel, left, turn
from tests.support.table import Table, of_type


def rolled(events):
    return {r["character"]["key"]: r["total"] for e in of_type(events, "initiative") for r in e["rolls"]}


def three(*dice, **stats):
    table = Table("d20")
    table.add("ada", equip=["sword"], **stats.get("ada", {}))
    table.add("bob", equip=["sword"], **stats.get("bob", {}))
    table.add("orc", side="foes", equip=["sword"], **stats.get("orc", {}))
    return table, table.do("start_fight", foes=["orc"], distance=0, dice=dice)


def one_round(table, way="main"):
    """Who struck with which hand, until the round was over."""
    struck = []
    while table.view()["fight"]["round"] == 1:
        ours = {"way": way} if turn(table) == "ada" else {"actor": "orc", "target": "ada"}
        struck += [
            f"{e['character']['key']}-{e['hand']}" for e in of_type(attack(table, 2, 2, **ours), "attack")
        ]
    return " ".join(struck).replace("-main", "")


def test_initiative_is_rolled_in_order_of_joining():
    quick = {"perception": 4, "reflexes": 3}
    table, events = three(10, 20, 1, ada=quick, bob=quick, orc=quick)
    assert rolled(events) == {"ada": 17, "bob": 47, "orc": -12}
    assert table.view()["fight"]["order"] == ["bob", "ada", "orc"]
    assert [event["skill"] for event in of_type(events, "stroke_earned")] == ["reflexes"]


def test_ties_go_to_the_higher_modifier_and_then_to_whoever_joined_first():
    table, _ = three(10, 10, 8, orc={"reflexes": 2})
    assert table.view()["fight"]["order"] == ["orc", "ada", "bob"]


@pytest.mark.parametrize(("switch", "order"), [("each_round", ["orc", "ada"]), ("once", ["ada", "orc"])])
def test_initiative_is_rolled_each_round_or_once(switch, order):
    table = duel()
    table.do("set_rule", name="initiative", value=switch)
    table.do("end_turn", actor="ada")
    table.do("end_turn", actor="orc", dice=[2, 19])
    fight = table.view()["fight"]
    assert (fight["round"], fight["order"], fight["turn"]) == (2, order, order[0])


def test_dice_left_over_from_the_last_blow_go_to_the_next_initiative():
    table = duel(["greatsword"], foe_equip=["greatsword"])
    attack(table, 10)
    assert rolled(attack(table, 2, 3, 17, actor="orc", target="ada")) == {"ada": 3, "orc": 17}


@pytest.mark.parametrize(("rank", "actions"), [(9, 2), (10, 3), (19, 3), (20, 4)])
def test_ranks_ten_and_twenty_each_add_an_action(rank, actions):
    assert left(duel(blades=rank)) == [actions]


def test_blows_alternate():
    assert one_round(duel(["dagger"])) == "ada orc ada orc ada"


def test_both_hands_strike_together():
    assert one_round(duel(["sword", "sword"]), "both") == "ada ada-off orc ada ada-off orc"


def test_the_hand_with_the_longer_pool_goes_on_alone():
    assert one_round(duel(["sword", "dagger"]), "both") == "ada ada-off orc ada ada-off orc ada-off"


@pytest.mark.parametrize(("way", "struck"), [("punch", "ada orc ada orc ada"), ("kick", "ada orc ada orc")])
def test_fists_have_three_actions_and_kicks_two(way, struck):
    assert one_round(duel([]), way) == struck


def test_the_first_attack_fixes_the_style_until_the_next_round():
    table = duel()
    attack(table, 2, way="kick")
    table.do("end_turn", actor="orc")
    assert table.refuses("attack", actor="ada", target="orc") == "style_fixed"
    attack(table, 2, 19, 2, way="kick")
    assert of_type(attack(table, 2), "attack")


def test_a_move_takes_the_pass_and_one_action_from_each_pool():
    table = duel(["sword", "dagger"], distance=9)
    assert table.refuses("move", actor="ada", toward="orc", steps=6) == "too_far"
    table.do("move", actor="ada", toward="orc", steps=5)
    assert (left(table), turn(table)) == ([1, 2], "orc")


def test_going_into_the_pack_costs_as_a_move_does():
    table = duel(["sword", "shield"])
    table.do("set_hands", actor="ada", cards=["sword"])
    assert (left(table), turn(table)) == ([1], "orc")


def test_whoever_gives_up_the_round_is_skipped_and_cannot_strike():
    table = duel()
    table.do("end_turn", actor="ada")
    attack(table, 2, actor="orc", target="ada")
    assert turn(table) == "orc"
    assert table.refuses("attack", actor="ada", target="orc") == "not_your_turn"


def test_a_stance_is_free_in_anyones_turn_but_only_ones_own():
    table, _ = three(19, 10, 2)
    player = table.seat("Bea", "bob")
    table.do("set_stance", by=player, actor="bob", stance="block")
    assert (table.character("bob")["stance"], left(table, "bob"), turn(table)) == ("block", [2], "ada")
    assert table.refuses("set_stance", by=player, actor="ada", stance="block") == "not_your_character"


@pytest.mark.parametrize("leaving", [("remove_fighter", {}), ("set_stat", {"name": "hp", "value": 0})])
def test_the_turn_passes_on_from_whoever_leaves_within_the_round(leaving):
    table, _ = three(19, 10, 2)
    table.do(leaving[0], character="ada", **leaving[1])
    fight = table.view()["fight"]
    assert (fight["round"], fight["turn"]) == (1, "bob")


def test_a_latecomer_rolls_at_once_and_leaves_the_turn_where_it_is():
    table = duel()
    table.add("imp", side="foes")
    assert rolled(table.do("add_fighter", character="imp", dice=[20])) == {"imp": 40}
    fight = table.view()["fight"]
    assert (fight["order"], fight["turn"]) == (["imp", "ada", "orc"], "ada")


def test_nobody_but_the_gm_hears_a_hidden_fighters_initiative():
    table = Table("d20")
    table.add("ada")
    table.add("orc", side="foes")
    table.add("lurker", side="foes", hidden=True)
    player = table.seat("Ann", "ada")
    assert "lurker" in rolled(table.do("start_fight", foes=["orc", "lurker"], dice=[2, 3, 1]))
    assert "lurker" not in str([table.journal[-1].told_to(player), table.view(player)]).lower()


def test_undo_takes_back_a_blow_with_its_stroke_and_the_round_that_it_ended():
    table = duel()
    table.do("end_turn", actor="ada")
    attack(table, 2, actor="orc", target="ada")
    before = table.state()
    attack(table, 1, actor="orc", target="ada")
    assert table.view()["fight"]["round"] == 2
    table.do("undo")
    assert table.state() == before


def test_one_click_plays_a_run_of_monsters_up_to_the_next_hero():
    table = Table("d20")
    table.add("ada", equip=["sword"], max_hp=500)
    table.do("start_fight", monsters={"wolf": 3}, distance=2, dice=[2, 19, 18, 17])
    events = table.do("play_turn", actor=turn(table))
    assert (len(of_type(events, "moved")), turn(table)) == (3, "ada")


@pytest.mark.parametrize("seed", range(3))
def test_a_fight_that_plays_itself_comes_to_an_end(seed):
    table = Table("d20", "demo", seed)
    table.do("start_fight", monsters={"deserter": 2, "poacher": 1, "spider": 1})
    for _ in range(300):
        if table.view()["fight"]:
            events = table.do("play_turn", actor=turn(table))
    assert of_type(events, "fight_ended")
