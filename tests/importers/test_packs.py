"""Rule packs out and in."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.kernel.refusal import Invalid
from app.engine.rules.library.things import kinds
from app.importers.packs import read_pack, write_pack
from app.play.founding import Setup, found_world
from app.systems import SYSTEMS
from tests.support.own_rules import harm, hp, stat_of, trigger
from tests.support.stage import save
from tests.support.table import GAMES, Table


def take_in(table, text):
    command = read_pack(text if isinstance(text, bytes) else text.encode()).command(table.world.system.key)
    return table.do(command.pop("type"), **command)


def rules_and_library(world):
    return [it for it in world.entities() if it.entity in kinds(world) or it.entity.endswith("_rules")]


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_gives_a_new_campaign_the_same_rules_and_library_and_none_of_the_play(game):
    table = Table(game, "demo")
    save(table, "stat", name="Ёж «x»", group="pool", formula="@max_hp / 2", refills="never")
    trigger(
        table,
        "rest",
        {
            "kind": "condition",
            "name": "a.b",
            "modifiers": {"еж_x": 1},
            "triggers": [{"when": "hit", "if": "@hp", "effects": [harm(1)]}],
        },
    )
    save(table, "card", "sack", type="weapon", name="Sack", icon="swap-bag", retired=True)
    save(table, "table", "omens", name="Omens", die='{d66, 2d6!!min2 + @day["a" @b]}kh1')
    table.do("set_rule", name="food_per_cell", value=7)
    written = write_pack(table.world)
    founded = found_world(
        table.world.system, "blank", setup=Setup(empty_library=True, own_pack=read_pack(written))
    )
    assert rules_and_library(founded) == rules_and_library(table.world)
    assert all(region.tables for region in founded.lookup("map", "world").regions)
    assert not any(word in written for word in (b"Brenna", b"[party", b"[place", b"[quest"))


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("\"'\\\n\r[]#=")))
def test_any_text_comes_back_as_it_was(text):
    table, other = Table("custom"), Table("custom")
    save(table, "rule", "own", name="Own", text=text)
    take_in(other, write_pack(table.world))
    assert other.world.lookup("rule", "own") == table.world.lookup("rule", "own")


def test_an_import_replaces_whole_by_key_keeps_the_rest_and_is_one_step():
    table = Table()
    table.add("ada", equip=["sword"])
    before = table.state()
    take_in(
        table,
        """
        system_rules = { hp_base = 5 }
        card.sword = { type = "weapon", name = "Blade", hands = 1, damage = "1d4 + @Sneaking" }
        stat.stealth = { name = "Sneaking", default = 2 }
        """,
    )
    sword = table.world.lookup("card", "sword")
    assert (sword.damage, sword.price, hp(table, "ada"), stat_of(table, "ada", "stealth")) == (
        "1d4 + @stealth",
        0,
        15,
        2,
    )
    assert table.world.lookup("card", "dagger") in before
    table.do("revert", seq=table.world.seq)
    assert table.state() == before


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ('[[command]]\ntype = "set_food"', "command", "pack_holds_play"),
        ("[party]\nfood = 5", "party", "pack_holds_play"),
        ('[campaign]\nname = "X"', "campaign", "pack_holds_play"),
        ('[pack]\nsystem = "d20"', "pack.system", "pack_for_another_system"),
        ('[card]\nname = "X"', "card.name", "pack_needs_keys"),
        ('[card."a b"]\nname = "X"', "card.a b", "pack_needs_keys"),
        ("[system_rules]\nwill_divisor = 0", "will_divisor", "bad_rule_value"),
        ("[travel_rules]\nnothing = 1", "nothing", "no_rule"),
        ('[card.x]\ntype = "weapon"\nname = "X"\ndamage = "2d"', "card.x.damage", "dice_sides_missing"),
        ('[card.x]\ntype = "weapon"\nname = "X"\nprice = 2001-01-01', "card.x.price", "bad_library_value"),
        ('[monster.x]\nname = "X"\nequip = ["nothing"]', "monster.x.equip.0", "no_card"),
        (
            '[stat.will]\nname = "Will"\ngroup = "derived"\nformula = "@will"',
            "stat.will.formula",
            "stat_circle",
        ),
        ('[stat.will]\nname = "Will"\nretired = true', "stat.will.retired", "stat_stays"),
        ('[stat.Big-Key]\nname = "Big"', "stat.Big-Key.key", "bad_stat_key"),
        ('[trigger.x]\nname = "X"\nwhen = "hit"\nif = "@no"', "trigger.x.if", "no_word"),
    ],
)
def test_a_bad_pack_is_refused_with_the_key_and_the_cause(text, key, cause):
    table = Table()
    with pytest.raises(Invalid) as refused:
        take_in(table, f'rule.fine = {{ name = "Fine" }}\n{text}')
    assert (refused.value.field, refused.value.values["cause"].code, table.world.seq) == (key, cause, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_pack_reads_as_an_editor_on_windows_saves_it(encoding):
    text = '[stat.stealth]\r\nname = "Скрытность"\r\ntext = "Ходить тихо и не попадаться"\r\n'
    assert read_pack(text.encode(encoding)).things[0]["fields"]["name"] == "Скрытность"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"name,price\nsword,3", "pack_is_not_toml"),
        (b"a = " + b"[" * 5000, "pack_is_not_toml"),
        (b"# nothing", "pack_is_empty"),
    ],
)
def test_what_is_no_pack_is_refused(data, code):
    with pytest.raises(Invalid) as refused:
        read_pack(data)
    assert refused.value.code == code


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_empty_library_has_only_what_the_rules_fall_back_on_and_can_be_fought_in(system):
    table = Table(system)
    table.world = found_world(SYSTEMS[system], "blank", setup=Setup(empty_library=True))
    left = {it.key for it in rules_and_library(table.world) if it.entity not in ("stat", "talent") and it.key}
    assert left == set(SYSTEMS[system].hints.limbs)
    table.do("create_hero", name="Ada")
    table.add("orc", side="foes")
    table.do("start_fight", foes=["orc"], distance=0)
    assert table.do("play_turn", actor=table.view()["fight"]["turn"])
