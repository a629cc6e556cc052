import pytest

from tests.support.table import ONE_OF_EACH

pytestmark = pytest.mark.slow

MARKUP = "<i>x</i>"
EFFECTS = (
    {"kind": "damage", "amount": "1d4"},
    {"kind": "healing", "amount": "1d4"},
    {"kind": "modifier", "stat": "cooking", "amount": "1d4"},
    {"kind": "damage_each_round", "amount": 1, "rounds": 2},
    {"kind": "ap_loss", "amount": 1},
    {"kind": "condition", "forbids": ["moving"]},
    {"kind": "text", "text": MARKUP},
)
GM_PAGES = ("", "characters", "new_hero")
GM_DIALOGS = ("affect", "ask_check", "award", "character", "presence", "profile", "teach")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_every_page_about_a_character_keeps_what_people_typed_as_text(site, system, language):
    campaign = site.campaign("demo", system)
    hero = next(iter(campaign.view()["characters"]))
    campaign.do("edit_profile", character=hero, name=MARKUP, about=MARKUP, notes=MARKUP)
    campaign.join(MARKUP, hero)
    campaign.do("award_points", points=3)
    campaign.do("advance", character=hero, name="cooking")
    campaign.do("set_presence", character=hero, companion=True)
    campaign.add("orc", side="foes")
    campaign.do("start_fight", foes=["orc"])
    for effect in EFFECTS:
        campaign.do("apply_effect", characters=[hero, "orc"], effect={**effect, "name": MARKUP})
    campaign.do("ask_check", skill="traveller", reason=MARKUP)

    home = site.http.get(campaign.links["gm"]).url
    for path in (*GM_PAGES, *(f"dialog/{name}" for name in GM_DIALOGS)):
        page = site.http.get(
            home.join(path),
            params={"subject": "" if path == "new_hero" else hero},
            headers={"Accept-Language": language},
        )
        assert page.status_code == 200, path
        assert MARKUP not in page.text, path
    assert "&lt;i&gt;x&lt;/i&gt;" in site.http.get(home.join("characters")).text


def test_a_stat_that_a_template_names_is_called_what_its_campaign_calls_it(site):
    campaign = site.campaign("demo", "d20")
    for language, name in (("en", "Armour class"), ("ru", "Класс брони")):
        page = campaign.ask(campaign.gm, "GET", "characters", {"Accept-Language": language})
        assert f'<div class="vital">\n  <small>{name}</small>' in page.text
