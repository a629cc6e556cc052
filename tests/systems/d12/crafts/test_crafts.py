import pytest

from app.engine.kernel.seats import GM
from app.engine.rules.characters.stats import stat
from tests.support.shopping import Shoppers
from tests.support.table import of_type


def workshop(**ada):
    town = Shoppers(**ada)
    town.write("recipe", "tonic", components=["A", "B"], potion="tonic")
    town.deal("ada", A=4, B=1, C=1, D=1, E=1)
    return town


def bench(town, seat=GM, subject="ada"):
    return town.section("workshop", seat, subject)["own"]["alchemy"]


def book(town, seat):
    return [recipe["potion"]["name"] for recipe in bench(town, seat)["book"]["recipes"]]


@pytest.mark.parametrize(("skill", "most"), [(0, 0), (1, 2), (3, 2), (4, 3), (8, 4)])
def test_alchemy_limits_the_size_of_a_mix(skill, most):
    town = workshop(alchemy=skill)
    assert bench(town)["most"] == most
    too_many = list("ABCDE"[: max(2, most + 1)])
    assert town.refuses("brew", actor="ada", components=too_many) == ("mix_size" if most else "no_alchemy")


@pytest.mark.parametrize("mix", ["AAA", "AAAB"])
def test_a_legal_mix_that_is_no_recipe_wastes_its_components_and_is_remembered(mix):
    town = workshop(alchemy=8)
    assert of_type(town.do("brew", actor="ada", components=list(mix)), "mix_wasted")
    assert sum(town.pack("ada").values()) == 8 - len(mix)
    assert len(bench(town)["book"]["duds"]) == 1


@pytest.mark.parametrize(
    ("mix", "code"),
    [("AAAA", "too_many_identical"), ("ABCDE", "mix_size"), ("A", "mix_size"), ("BB", "too_few_carried")],
)
def test_an_illegal_mix_is_refused_at_no_cost(mix, code):
    assert workshop(alchemy=8).refuses("brew", actor="ada", components=list(mix)) == code


def test_the_campaign_sets_the_limits_of_a_mix():
    town = workshop(alchemy=0)
    town.do("set_rule", name="alchemy_skills", value=[0, 0, 0])
    town.do("set_rule", name="identical_components", value=4)
    assert of_type(town.do("brew", actor="ada", components=list("AAAA")), "mix_wasted")


def test_a_recipe_is_a_secret_until_it_is_brewed_in_any_order():
    town = workshop(alchemy=1)
    ann = town.seat("Ann", "ada")
    assert "Tonic" not in book(town, ann)
    [brewed] = town.do("brew", by=ann, actor="ada", components=["B", "A"])
    assert (brewed["discovered"], town.pack("ada")["tonic"], "Tonic" in book(town, ann)) == (True, 1, True)
    town.deal(None, B=1)
    assert not town.do("brew", actor="ada", components=["A", "B"])[0]["discovered"]
    for _ in range(3):
        town.do("undo")
    assert "Tonic" not in book(town, ann)


def test_the_cauldron_looks_the_same_to_a_player_whether_or_not_the_mix_is_an_undiscovered_recipe():
    town = workshop(alchemy=1)
    ann = town.seat("Ann", "ada")
    secret = bench(town, ann, "ada.alchemy.A.B")
    town.write("recipe", "tonic", components=["C", "D"], potion="tonic")
    assert bench(town, ann, "ada.alchemy.A.B") == secret
    town.do("teach_recipe", recipe="tonic")
    assert bench(town, ann, "ada.alchemy.D.C")["makes"] == "Tonic"


def test_the_gm_can_teach_a_recipe():
    town = workshop()
    town.do("teach_recipe", recipe="tonic")
    assert "Tonic" in book(town, town.seat("Ann", "ada"))
    assert town.refuses("teach_recipe", recipe="tonic") == "recipe_known"


def test_a_failure_loses_the_material_and_a_success_improves_the_thing_once():
    town = Shoppers(smithing=4, equip=["sword"])
    town.deal("ada", ore=3)
    town.do("forge", actor="ada", card="sword", material="ore", dice=[7])
    assert (town.hands("ada"), town.pack("ada")) == (["sword"], {"ore": 2})
    town.do("forge", actor="ada", card="sword", material="ore", dice=[8])
    assert (town.hands("ada"), town.pack("ada")) == (["sword+"], {"ore": 1})
    assert town.refuses("forge", actor="ada", card="sword", material="ore") == "not_forgeable"


def test_a_forged_sword_deals_one_more():
    town = Shoppers(equip=["sword"], pack=["ore"])
    town.do("forge", actor="ada", card="sword", material="ore", dice=[12])
    town.fight()
    town.do("attack", actor="ada", target="orc", dice=[12, 1])
    town.answer("take")
    assert town.character("orc")["hp"] == 50 - 7


def test_a_smith_improves_a_friends_armour_by_one():
    town = Shoppers(pack=["ore"])
    town.deal("bo", cap=1)
    town.do("equip", actor="bo", card="cap")
    town.do("forge", actor="ada", owner="bo", card="cap", material="ore", dice=[12])
    assert stat(town.world, town.holder("bo"), "armour") == 1
