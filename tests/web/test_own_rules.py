"""Own rules through the API and on the pages."""

import re
import tomllib

import pytest

from tests.support.campaign import Campaign, bearer, refusal
from tests.support.table import Table

STEALTH = '[stat.stealth]\nname = "Stealth & <b>Co</b>"\n'


def post(campaign, path, content):
    return campaign.site.http.post(f"{campaign.api}/{path}", content=content, headers=bearer(campaign.gm))


def save(campaign, kind, key=None, **fields):
    campaign.do("save_to_library", things=[{"kind": kind, "key": key, "fields": fields}])


def test_a_pack_is_previewed_without_a_change_and_imported_as_one_step(site):
    campaign = site.campaign()
    campaign.add("ada")
    seq, pack = campaign.view()["seq"], f"{STEALTH}[travel_rules]\nfood_per_cell = 7"
    preview = post(campaign, "imports/rules/preview", pack).json()
    assert preview["things"] == [{"kind": "stat", "added": ["Stealth & <b>Co</b>"], "replaced": []}]
    assert (preview["rules"], campaign.view()["seq"]) == (
        [{"name": "food_per_cell", "before": 5, "value": 7}],
        seq,
    )
    assert post(campaign, "imports/rules", pack).json()["seq"] == seq + 1
    assert campaign.view()["characters"]["ada"]["stats"]["stealth"] == 0


def test_a_pack_replaces_nothing_that_only_shares_a_number_with_its_own(site):
    theirs, ours = site.campaign(), site.campaign()
    save(theirs, "card", type="weapon", name="Trident", hands=1)
    save(theirs, "monster", name="Merman", equip=["card1"])
    save(ours, "card", type="goods", name="Crown")
    save(ours, "monster", name="King", pack=["card1"])
    pack = theirs.fetch("exports/rules.toml").text
    preview = post(ours, "imports/rules/preview", pack).json()["things"]
    assert [(it["added"], it["replaced"]) for it in preview] == [(["Trident"], []), (["Merman"], [])]

    post(ours, "imports/rules", pack)
    both = tomllib.loads(ours.fetch("exports/rules.toml").text)
    king, merman = (
        next(it for it in both["monster"].values() if it["name"] == name) for name in ("King", "Merman")
    )
    assert [both["card"][key]["name"] for key in king["pack"] + merman["equip"]] == ["Crown", "Trident"]
    for campaign in (ours, theirs):
        assert post(campaign, "imports/rules/preview", pack).json()["things"] == []


def test_a_recipe_goes_by_its_potion_so_a_second_import_does_not_double_it(site):
    theirs, ours = site.campaign(), site.campaign()
    for campaign, name, count in ((theirs, "Tonic", 3), (ours, "Philtre", 4)):
        save(campaign, "card", type="potion", name=name)
        save(campaign, "card", "moss", type="component", name="Moss")
        save(campaign, "recipe", potion="card1", components=["moss"] * count)
    pack = theirs.fetch("exports/rules.toml").text
    post(ours, "imports/rules", pack).raise_for_status()
    both = tomllib.loads(ours.fetch("exports/rules.toml").text)
    potions = [both["card"][both["recipe"][key]["potion"]]["name"] for key in ("recipe3", "recipe3-2")]
    assert potions == ["Philtre", "Tonic"]
    for campaign in (ours, theirs):
        assert post(campaign, "imports/rules/preview", pack).json()["things"] == []


def test_a_bad_pack_is_told_with_its_key_and_cause_in_the_readers_language(site):
    campaign = site.campaign()
    reply = post(
        campaign, "imports/rules?lang=ru", f'{STEALTH}[card.x]\ntype = "weapon"\nname = "X"\ndamage = "@lck"'
    )
    assert refusal(reply) == (422, "bad_pack")
    assert reply.json()["error"]["message"] == (
        "card.x.damage — В этих правилах нет ничего с именем @lck. Может быть, @luck?"
    )
    assert campaign.view()["seq"] == 0


def test_an_entry_that_must_be_new_and_is_not_is_refused_with_its_key():
    things = [{"kind": "card", "key": "shield", "fields": {}, "only_new": True}]
    code, values = Table("d12", "demo", 0).attempt("gm", {"type": "import_rules", "things": things})
    assert (code, values["key"], values["cause"].code) == ("bad_pack", "card.shield", "already_saved")


def test_a_campaign_is_created_from_anothers_pack_and_exports_the_same(site):
    source = site.campaign(system="custom", pack="two_d6", name="Ours")
    pack = source.fetch("exports/rules.toml").text
    copy = Campaign.create(site, name="Ours", rules=pack)
    assert (copy.view()["campaign"]["system"], copy.fetch("exports/rules.toml").text) == ("custom", pack)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"system": "d12", "pack": "two_d6"}, "no_pack"),
        ({"world": "demo", "library": "empty"}, "demo_needs_a_library"),
        ({"rules": "[party]\nfood = 1"}, "bad_pack"),
    ],
)
def test_a_campaign_that_cannot_be_set_up_is_not_created(site, fields, code):
    reply = site.http.post("/api/v1/campaigns", json=fields, headers=bearer(site.lobby.new_owner_token()))
    assert (refusal(reply), site.http.portal.call(site.lobby.campaigns)) == ((422, code), [])


def test_a_stats_name_stays_text_and_a_new_one_reaches_open_pages_and_old_lines(site):
    campaign = site.campaign()
    campaign.add("ada")
    post(campaign, "imports/rules", STEALTH)
    campaign.do("roll_check", character="ada", skill="stealth")
    campaign.do("apply_effect", effect={"kind": "modifier", "stat": "stealth", "amount": "@stealth + 1"})
    for screen in ("table", "characters", "rules", "new_hero"):
        page = campaign.page(campaign.gm, screen).text
        assert "Stealth &amp; &lt;b&gt;Co" in page
        assert not any(wrong in page for wrong in ("<b>Co</b>", "&amp;amp;"))
    with campaign.socket(campaign.gm, screen="characters") as socket:
        socket.receive_text()
        save(campaign, "stat", "stealth", name="Sneaking")
        assert "Sneaking" in socket.receive_text()
    assert "Ada, Sneaking" in campaign.page(campaign.gm).text


def test_a_spreadsheet_of_monsters_and_cards_names_the_campaigns_own_stats(site):
    campaign = site.campaign()
    save(campaign, "stat", "stealth", name="Скрытность")
    for sheet in (
        "name,max_hp,скрытность\nCat,5,7",
        "name,type,check,damage\nDart,ability,Скрытность,1d4+@скрытность",
    ):
        (card,) = post(campaign, "imports/preview", sheet).json()["cards"]
        campaign.do("save_to_library", things=[card["thing"]])
    world = campaign.room.world
    dart = world.lookup("card", "dart")
    assert (world.lookup("monster", "cat").stats["stealth"], dart.check, dart.damage) == (
        7,
        "stealth",
        "1d4+@stealth",
    )


def test_names_are_offered_in_the_readers_language_and_each_can_be_rolled(site):
    campaign = site.campaign()
    campaign.add("ada")
    save(campaign, "stat", name="Сила духа", group="pool", default=3)
    offered = campaign.ask(campaign.gm, "GET", "formulas/words?lang=ru").json()["words"]
    assert {"Непробиваемый_уворот", "макс_Сила_духа", "Цель.Броня", "Правило.will_divisor"} <= {
        it["typed"] for it in offered
    }
    for word in (it for it in offered if not it["needs"] and "rule." not in it["key"]):
        assert (
            campaign.do("roll", expression=f"@{word['typed']}", character="ada")[0]["expression"]
            == f"@{word['key']}"
        )


def test_a_preview_names_the_heroes_that_a_pack_would_leave_outside_its_limits(site):
    campaign = site.campaign()
    campaign.add("ada", melee=8)
    campaign.add("bo", melee=3)
    assert post(campaign, "imports/rules/preview", "system_rules.skill_max = 5").json()["misfits"] == ["Ada"]


def test_two_ideas_that_wait_for_a_ruling_share_no_id(site):
    campaign = site.campaign()
    for name in ("ada", "bo"):
        campaign.add(name)
        campaign.do("attempt", token=campaign.join(name, name), actor=name, text="I climb")
    ids = re.findall(r' id="([^"]+)"', campaign.page(campaign.gm).text)
    assert (sum(it.endswith("effects-0-reading") for it in ids), len(ids)) == (4, len(set(ids)))


@pytest.mark.parametrize(
    ("formula", "told"),
    [("@hp < @max_hp / 2", "false now"), ("@hp > 0", "true now"), ("1d4 > 3", "25% chance")],
)
def test_a_condition_has_a_chance_only_if_it_rolls_dice(site, formula, told):
    campaign = site.campaign()
    typed = {"formula": formula, "allowed": [], "is_test": True}
    assert told in campaign.ask(campaign.gm, "POST", "formulas/reading", json=typed).json()["html"]


@pytest.mark.parametrize(
    ("dialog", "way_on"),
    [
        ("foes", "library?subject=monster/~"),
        ("meeting", "library?subject=table/~"),
        ("deal", "library?subject=goods/~"),
        ("place?subject=world/1,1", "library?subject=vendor/~"),
        ("ask_check", "rules"),
    ],
)
def test_a_dialog_with_nothing_to_choose_from_leads_to_where_it_is_made(site, dialog, way_on):
    empty, full = site.campaign(system="custom"), site.campaign()
    for campaign in (empty, full):
        campaign.add("ada")
        page = campaign.ask(campaign.gm, "GET", f"dialog/{dialog}").text
        assert (f'href="{way_on}"' in page) is (campaign is empty)
