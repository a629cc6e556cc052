"""What is kept for a build must never outlive the numbers that it came from."""

import pytest

from app.engine.kernel.cache import reading
from app.engine.kernel.preview import for_reading
from app.engine.model.character import Character
from app.engine.model.effect import Condition
from app.engine.model.stat import Stat
from app.engine.rules.characters.builds import build_of, by_build
from app.engine.rules.characters.stats import Numbers, stat
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table()
    table.add("ada", equip=["sword"], max_hp=20, melee=3, agility=4)
    return table


def ada(table):
    return table.world.get(Character, "ada")


def test_those_who_are_built_alike_share_a_build_whatever_their_health(table):
    world, twin = table.world, ada(table).but(key="twin", hp=1)
    slowed = twin.but(conditions=(Condition(icon="drop", stat="melee", amount=-1, rounds=2),))
    assert build_of(world, twin) is build_of(world, ada(table))
    assert [stat(world, it, "melee") for it in (twin, slowed, twin)] == [3, 2, 3]


def test_what_rests_on_health_or_a_pool_is_not_kept(table):
    table.put(
        Stat(key="mana", name="Mana", group="pool", formula="5"),
        Stat(key="rage", name="Rage", group="derived", formula="@max_hp - @hp"),
        Stat(key="glow", name="Glow", group="derived", formula="@mana"),
    )
    both = by_build(lambda state, it: (stat(state, it, "rage"), stat(state, it, "glow")))
    spent = ada(table).but(hp=12, pools={"mana": 1})
    assert [both(table.world, it) for it in (ada(table), spent, ada(table))] == [(0, 5), (8, 1), (0, 5)]


def test_a_change_of_the_rules_reaches_every_build(table):
    before = stat(table.world, ada(table), "max_ap")
    table.do("set_rule", name="ap_base", value=20)
    assert stat(table.world, ada(table), "max_ap") == stat(table.world.copy(), ada(table), "max_ap") > before


def test_a_division_by_zero_is_noticed_each_time(table):
    table.put(Stat(key="odd", name="Odd", group="derived", formula="1 / (@melee - 3)"))
    for _ in range(2):
        numbers = Numbers(table.world, ada(table))
        assert (numbers("odd"), numbers.undefined) == (0, {"odd"})


@pytest.mark.parametrize("through", [lambda world: world, for_reading])
def test_a_view_that_finds_a_stat_ready_still_depends_on_the_rules(table, through):
    stat(table.world, ada(table), "melee")
    _, reads = reading(lambda world: stat(through(world), ada(table), "melee"), table.world)
    assert {("card", None), ("stat", None), ("system_rules", None)} <= reads
