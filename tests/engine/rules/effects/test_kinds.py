"""The effects that every system has."""

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from tests.support.d12_arena import cast
from tests.support.dungeon import Dungeon
from tests.support.own_rules import ability, afflict, brawl, harm, hp, own_game, place, refusal_of, stat_of
from tests.support.stage import cell_of, duel, end_turn, save
from tests.support.table import Table, of_type


def casting(*effects, foes=("orc",), distance=0, game=None, **fields):
    table = game or own_game(actions="")
    ability(table, effects=effects, **{"range": 9, **fields})
    return brawl(table, foes=foes, distance=distance, abilities=["spell"])


def conditions(table, key):
    return [condition["name"] for condition in table.character(key)["conditions"]]


def test_a_named_condition_outlasts_the_fight_and_the_day_until_it_is_ended():
    table = brawl()
    afflict(table, "ada", kind="condition", name="Cursed", modifiers={"might": -2})
    table.do("end_fight", outcome="talk")
    table.do("new_day")
    assert (conditions(table, "ada"), stat_of(table, "ada", "might")) == (["Cursed"], 1)
    afflict(table, "ada", kind="condition", name="Wet")
    afflict(table, "ada", kind="end_condition", name="cursed")
    assert (conditions(table, "ada"), stat_of(table, "ada", "might")) == (["Wet"], 3)


def test_a_condition_with_rounds_wears_off():
    table = brawl()
    afflict(table, "orc", kind="condition", name="Dazed", rounds=1)
    held = []
    for _ in range(4):
        end_turn(table)
        held.append(conditions(table, "orc"))
    assert held == [["Dazed"]] * 3 + [[]]


@pytest.mark.parametrize("system", ["d12", "d20", "custom"])
@pytest.mark.parametrize("doing", ["moving", "acting"])
def test_a_condition_forbids_one_thing_leaves_the_other_and_a_turn_still_plays_itself(system, doing):
    table = own_game() if system == "custom" else Table(system)
    ability(table, target="self", effects=[{"kind": "healing", "amount": 1}])
    table.do("add_character", key="ada", name="Ada", abilities=["spell"])
    table.add("orc", side="foes")
    afflict(table, "ada", kind="condition", name="Bound", forbids=[doing])
    table.do("start_fight", foes=["orc"], distance=0, dice=[19, 2] if system == "d20" else [])
    tries = {
        "moving": [{"type": "move", "away": "orc", "steps": 1}],
        "acting": [{"type": "attack", "target": "orc"}, {"type": "use_ability", "ability": "spell"}],
    }
    for name, commands in tries.items():
        for command in commands:
            outcome = table.fork().attempt("gm", {**command, "actor": "ada"})
            assert (outcome[0] == f"barred_from_{doing}") == (name == doing), outcome
    assert bool(table.view()["actions"]["reach"]) == (doing != "moving")
    played = table.do("play_turn", actor="ada")
    assert not of_type(played, {"moving": "moved", "acting": "attack"}[doing])


def test_a_cards_formula_reads_its_user_and_its_target():
    table = casting(harm("@might * 2 + @target.hp / 10 + @distance"), distance=2)
    cast(table)
    assert hp(table, "orc") == 30 - (6 + 3 + 2)


def test_damage_each_round_keeps_the_numbers_that_it_was_laid_with():
    table = casting({"kind": "damage_each_round", "amount": "@might", "rounds": 2})
    cast(table)
    table.do("set_stat", character="ada", name="might", value=20)
    end_turn(table)
    end_turn(table)
    assert hp(table, "orc") == 27


@pytest.mark.parametrize(
    ("passing", "face", "left", "held"),
    [("halves", 1, 21, 4), ("halves", 20, 26, 2), ("cancels", 20, 30, None)],
)
def test_one_check_halves_or_cancels_all_that_calls_for_it(passing, face, left, held):
    check = {"skill": "might", "passing": passing}
    table = casting(harm(9, check=check), {"kind": "condition", "name": "Burnt", "rounds": 4, "check": check})
    assert len(of_type(cast(table, dice=[face]), "check")) == 1
    assert (hp(table, "orc"), [it["rounds"] for it in table.character("orc")["conditions"]]) == (
        left,
        [held] * bool(held),
    )


def test_a_push_goes_straight_and_stops_at_whoever_is_in_the_way_and_a_pull_beside_the_puller():
    table = casting({"kind": "push", "amount": 5}, foes=("orc", "imp"))
    place(table, ada=[8, 8], orc=[9, 8], imp=[12, 8])
    (moved,) = of_type(cast(table), "moved")
    assert (cell_of(table, "orc"), moved["forced"], moved["steps"]) == ([11, 8], "push", 2)
    save(table, "card", "spell", effects=[{"kind": "pull", "amount": 9}])
    cast(table)
    assert cell_of(table, "orc") == [9, 8]


def test_a_wall_stops_a_push_and_an_area():
    table = Dungeon("d12", walls=[["wall", [4, 0, 4, 4]]], size=(8, 4), start=(1, 1))
    ability(
        table,
        range=3,
        area="circle",
        extent=2,
        target="foes",
        effects=[{"kind": "push", "amount": 5}, harm(1)],
    )
    table.do("teach_ability", character="ada", ability="spell")
    table.foe("orc", (2, 1))
    table.foe("imp", (4, 1))
    table.do("start_fight", foes=["orc", "imp"])
    table.turn_to("ada")
    assert [it["character"]["key"] for it in of_type(cast(table), "effect_damage")] == ["orc"]
    assert cell_of(table, "orc") == [3, 1]


def test_a_summons_fights_for_its_summoner_is_its_players_and_leaves_with_the_fight():
    game = own_game(actions="")
    save(game, "monster", "wolf", name="Wolf")
    table = casting({"kind": "summon", "monster": "wolf", "amount": 2}, game=game, target="self")
    ann = table.seat("Ann", "ada")
    wolves = [it["character"]["key"] for it in of_type(cast(table, None), "summoned")]
    assert [(it["side"], it["mine"]) for it in map(table.view(ann)["characters"].get, wolves)] == [
        ("party", True)
    ] * 2
    end_turn(table)
    assert of_type(table.do("play_turn", actor=wolves[0]), "attack")[0]["target"]["key"] == "orc"
    table.do("end_fight", outcome="talk")
    assert set(table.view()["characters"]) == {"ada", "orc"}


def test_a_summons_that_cannot_come_tells_the_gm_and_stops_nothing():
    game = own_game()
    save(game, "monster", "imp", name="Imp")
    table = casting({"kind": "summon", "monster": "imp", "amount": 1000}, harm(1), game=game)
    events = cast(table)
    assert (len(table.view()["fight"]["order"]), len(of_type(events, "effect_failed")), hp(table, "orc")) == (
        60,
        1,
        29,
    )


def test_things_are_given_and_taken_even_from_the_hand():
    table = Table()
    table.add("ada", equip=["sword"])
    afflict(table, "ada", kind="give", card="herring", amount=3)
    afflict(table, "ada", kind="take", card="herring")
    afflict(table, "ada", kind="take", card="sword", amount=5)
    had = table.view()["belongings"]["ada"]
    assert (had["hands"], [(it["card"], it["count"]) for it in had["pack"]]) == ([], [("herring", 2)])


def test_what_a_foe_spends_and_carries_is_not_told_to_the_players():
    table = Table()
    save(table, "stat", name="Mana", group="pool", default=5)
    brawl(table)
    told = len(table.log(SPECTATOR))
    afflict(table, "orc", kind="spend", pool="mana", amount=9)
    afflict(table, "orc", kind="give", card="herring")
    assert (stat_of(table, "orc", "mana"), len(table.log(SPECTATOR))) == (0, told)


@pytest.mark.parametrize(
    ("effect", "code"),
    [
        ({"kind": "condition"}, "effect_needs_name"),
        ({"kind": "spend", "pool": "luck"}, "not_a_pool"),
        ({"kind": "summon", "monster": "nobody"}, "no_monster"),
        ({"kind": "give", "card": "shield_bash"}, "ability_is_no_thing"),
        (harm("@amount"), "word_not_here"),
        (harm(1, check={"skill": "armour"}), "not_rollable"),
        ({"kind": "condition", "name": "X", "modifiers": {"nothing": 1}}, "no_stat"),
    ],
)
def test_an_effect_that_names_what_is_not_there_is_refused(effect, code):
    assert refusal_of(Table(), "card", type="potion", name="Brew", effects=[effect])[0] == code


@pytest.mark.parametrize(
    ("fields", "caught"),
    [
        ({"area": "circle", "extent": 1}, {"orc", "beside", "ally"}),
        ({"area": "circle", "extent": 1, "target": "foes"}, {"orc", "beside"}),
        ({"area": "line", "extent": 5}, {"orc", "behind"}),
        ({"area": "cone", "extent": 3}, {"orc", "beside", "ally"}),
        ({"area": "circle", "extent": 2, "target": "self"}, {"ally", "back"}),
    ],
)
def test_an_area_falls_on_those_in_it_as_its_button_says(fields, caught):
    game = own_game()
    game.add("ally", max_hp=30)
    table = casting(harm(1), foes=("orc", "beside", "behind", "back"), game=game, **fields)
    place(table, ada=[4, 8], orc=[7, 8], beside=[7, 9], ally=[6, 7], behind=[9, 8], back=[3, 8])
    end_turn(table)
    aim = next(it for it in table.view()["actions"]["abilities"][0]["aims"] if it["target"] in ("orc", None))
    covered = [list(cell) for cell in table.section("aimed_area", subject=f"spell/{aim['target'] or ''}")]
    table.attempt("gm", aim["command"])
    assert {key for key in table.view()["characters"] if hp(table, key) < 30} == set(aim["caught"]) == caught
    assert all(cell_of(table, key) in covered for key in caught)


def test_an_area_aimed_at_a_cell_catches_a_hidden_foe_without_telling_of_it():
    table = casting(harm(1), foes=("orc", "ghost"), area="circle", extent=1)
    place(table, ada=[4, 8], orc=[7, 8], ghost=[9, 8])
    table.do("set_hidden", character="ghost", hidden=True)
    events = cast(table, None, cell=[8, 8], by=table.seat("Ann", "ada"))
    assert (hp(table, "orc", "ghost"), "ghost" in str(events)) == ([29, 29], False)


@pytest.mark.parametrize("system", ["d12", "d20", "custom"])
def test_an_ability_is_paid_from_a_pool_pass_or_fail_and_then_recharges(system):
    table = own_game() if system == "custom" else Table(system)
    save(table, "stat", name="Mana", group="pool", default=5)
    save(table, "stat", name="Sorcery")
    ability(table, check="sorcery", pool="mana", cost=2, recharge=1, effects=[harm(4)])
    table.do("add_character", key="ada", name="Ada", abilities=["spell"])
    table.add("orc", side="foes", max_hp=30)
    table.do("start_fight", foes=["orc"], distance=0)

    def in_round(number):
        while (fight := table.view()["fight"])["round"] < number or fight["turn"] != "ada":
            end_turn(table)

    in_round(1)
    cast(table, dice=[2])
    assert (stat_of(table, "ada", "mana"), hp(table, "orc")) == (3, 30)
    in_round(2)
    assert table.refuses("use_ability", actor="ada", ability="spell", target="orc") == "recharging"
    in_round(3)
    cast(table, dice=[12 if system == "d12" else 19])
    assert (stat_of(table, "ada", "mana"), hp(table, "orc")) == (1, 26)
    in_round(5)
    assert table.refuses("use_ability", actor="ada", ability="spell", target="orc") == "pool_too_low"


def test_in_d20_an_ability_takes_the_pass_and_a_monster_uses_one_that_beats_its_blows():
    table = Table("d20")
    ability(table, effects=[harm(20)])
    save(table, "monster", "hexer", name="Hexer", abilities=["spell"])
    table.add("ada")
    table.do("start_fight", monsters={"hexer": 1}, distance=0, dice=[2, 19])
    table.do("play_turn", actor=table.view()["fight"]["turn"])
    assert (hp(table, "ada"), table.view()["fight"]["turn"]) == (30, "ada")


def test_a_self_playing_caster_does_not_burn_more_friends_than_foes():
    game = own_game(damage="")
    game.add("bo", max_hp=30)
    game.add("cy", max_hp=30)
    table = casting(harm(5), game=game, area="circle", extent=1)
    place(table, ada=[3, 8], orc=[7, 8], bo=[6, 8], cy=[8, 8])
    end_turn(table)
    end_turn(table)
    assert not of_type(table.do("play_turn", actor="ada"), "ability_used")


@pytest.mark.parametrize(("sleeper", "wakes_in"), [("orc", 2), ("ada", 3)])
def test_a_round_of_sleep_costs_one_whole_turn_wherever_the_sleeper_is_in_the_order(sleeper, wakes_in):
    table = brawl()
    afflict(table, sleeper, kind="condition", name="Asleep", rounds=1, forbids=["acting"])
    while table.character(sleeper)["conditions"]:
        table.do("end_turn", actor=table.view()["fight"]["turn"])
    assert table.view()["fight"]["round"] == wakes_in


def test_in_d12_whoever_cannot_act_does_not_dodge():
    table = duel()
    afflict(table, "orc", kind="condition", name="Asleep", forbids=["acting"])
    events = table.do("attack", actor="ada", target="orc", dice=[12, 1])
    assert of_type(events, "damage") and not of_type(events, "dodge") and not table.view()["pending"]


@pytest.mark.parametrize("system", ["d12", "d20"])
def test_a_foes_check_against_an_effect_tells_players_none_of_its_numbers(system):
    heard = []
    for rank in (1, 3):
        table = Table(system)
        table.add("ada")
        table.add("orc", side="foes", cooking=rank)
        table.do("start_fight", foes=["orc"])
        afflict(table, "orc", dice=[1], **harm("2", check={"skill": "cooking"}))
        heard.append([of_type(table.log(seat), "check") for seat in (SPECTATOR, GM)])
    assert heard[0][0] == heard[1][0] != [] and heard[0][1] != heard[1][1]


def test_a_summons_is_refused_outside_a_fight_and_its_monster_is_kept():
    table = own_game()
    save(table, "monster", "imp", name="Imp")
    effects = [{"kind": "summon", "monster": "imp", "amount": "1"}]
    save(table, "card", "lamp", name="Lamp", type="potion", effects=effects)
    ability(table, target="self", effects=effects)
    table.do("add_character", key="ada", name="Ada", abilities=["spell"], pack=["lamp"])
    assert table.refuses("use_ability", actor="ada", ability="spell") == "only_in_a_fight"
    assert table.refuses("use_item", actor="ada", card="lamp") == "only_in_a_fight"
    imp = [{"kind": "monster", "key": "imp"}]
    assert table.refuses("delete_from_library", things=imp) == "monster_is_summoned"


def test_a_player_gets_back_only_a_pool_that_pays_for_no_ability():
    table = own_game()
    for pool in ("Mana", "Nerve"):
        save(table, "stat", name=pool, group="pool", default=5)
    table.do("add_character", key="ada", name="Ada", abilities=[ability(table, pool="mana")])
    ann = table.seat("Ann", "ada")
    for pool in ("mana", "nerve"):
        table.do("spend_pool", by=ann, character="ada", pool=pool, amount=2)
    table.do("spend_pool", by=ann, character="ada", pool="nerve", amount=-1)
    assert table.refuses("spend_pool", by=ann, character="ada", pool="mana", amount=-1) == "pool_is_the_gms"
    table.do("spend_pool", character="ada", pool="mana", amount=-1)
    assert [stat_of(table, "ada", pool) for pool in ("mana", "nerve")] == [4, 4]
