"""The pages of a game that has no book show only what means something in it."""

from datetime import date
from urllib.parse import quote

import pytest


def save(game, kind, **fields):
    return game.do("save_to_library", things=[{"kind": kind, "fields": fields}])[-1]["things"][0]["key"]


def shown(game, screen):
    return game.page(game.gm, screen, "ada").raise_for_status().text.replace("\xa0", " ")


@pytest.mark.parametrize(("system", "is_shown"), [("custom", False), ("d12", True), ("d20", True)])
def test_quality_weights_the_workshop_and_origins_show_only_where_they_count(site, system, is_shown):
    game = site.campaign(system=system)
    game.add("ada")
    save(game, "card", type="goods", name="Rope")
    game.do("deal_coins", to="ada", coins={"gold": 1})
    marks = {
        "dialog/deal": 'name="quality"',
        "dialog/quest": '.quality"',
        "dialog/pack": "50 g",
        "table": "dialog/workshop",
        "rules": "origin book",
    }
    found = {path: mark in shown(game, path) for path, mark in marks.items()}
    assert found == dict.fromkeys(marks, is_shown)


def test_the_workshop_opens_with_something_to_cook_and_coins_weigh_what_the_rules_say(site):
    game = site.campaign(system="custom")
    game.add("ada")
    hare = save(game, "card", type="ingredient", name="Hare")
    assert "dialog/workshop" not in shown(game, "table")
    game.do("deal_item", card=hare)
    assert "dialog/workshop" in shown(game, "table")
    game.do("deal_coins", to="ada", coins={"gold": 1})
    game.do("set_rule", name="gold_grams", value=7)
    assert "7 g" in shown(game, "dialog/pack")


def test_a_pack_is_named_after_its_campaign(site):
    game = site.campaign(system="custom")
    game.do("edit_campaign", name='Соль "и"; ../ash')
    name = quote(f"Соль-и-ash-{date.today()}.toml")
    header = game.fetch("exports/rules.toml").headers["content-disposition"]
    assert header == f"attachment; filename=\"rules.toml\"; filename*=UTF-8''{name}"
