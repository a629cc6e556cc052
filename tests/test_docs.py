"""The manual says what the product does."""

import re
import subprocess
import sys
from copy import copy
from pathlib import Path

import pytest

from app.engine.kernel.events import Event
from app.engine.kernel.registry import Feature, Registry
from app.engine.model.card import Percent
from app.engine.model.party import add_food
from app.engine.rules.travel import commands as travel_commands
from app.importers.packs import read_pack
from scripts.command_reference import PAGE, reference
from tests.support.own_rules import afflict, brawl, harm, hp, stat_of
from tests.support.stage import party_of
from tests.support.table import Table
from tests.support.warm.server import WarmServer

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
API = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def links(page):
    found = re.findall(
        r"\]\(([^)#:]+)(?:#[^)]*)?\)", re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    )
    return [(page.parent / link).resolve() for link in found]


def test_every_link_leads_somewhere():
    assert [(page.name, link.name) for page in PAGES for link in links(page) if not link.exists()] == []


def test_the_readme_lists_every_page():
    assert set(ROOT.resolve().glob("docs/*.md")) - set(links(ROOT / "README.md")) == set()


def test_the_reference_of_commands_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run scripts/reference."


def test_every_route_of_the_api_is_in_the_manual(site):
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    paths = site.http.get("/api/v1/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]
    short = [route.replace("/api/v1/campaigns/{campaign}/", "C/") for route in routes]
    assert short
    assert [
        route for route in short if not re.search(re.sub(r"{\w+}", "[^/`]+", f"`{route}[?`]"), manual)
    ] == []


@pytest.mark.slow
def test_the_small_bot_plays_a_fight_to_its_end(tmp_path):
    bot = re.search(r"```python\n(.*?)```", API, re.DOTALL)[1]
    with WarmServer(tmp_path / "data") as server:
        arguments = [sys.executable, "-c", bot, server.url, server.owner_token]
        done = subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=120)
    assert re.search(r"It ends in (victory|defeat)", done.stdout), done.stderr


def test_the_worked_example_of_a_command_plays_and_is_undone():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    names = {
        **vars(travel_commands),
        "Event": Event,
        "Percent": Percent,
        "add_food": add_food,
        "__name__": __name__,
    }
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    table = party_of(1, food=50)
    example = Feature("example", commands=(names["SpoilFood"],), events=(names["FoodSpoiled"],))
    table.world.system = copy(table.world.system)
    table.world.system.registry = Registry([*table.world.system.registry.features, example])
    assert (table.do("spoil_food", percent=10)[0]["lost"], table.view()["party"]["food"]) == (5, 45)
    table.do("undo")
    assert table.view()["party"]["food"] == 50


def test_the_example_of_own_rules_is_imported_and_played():
    page = (ROOT / "docs" / "own-rules.md").read_text(encoding="utf-8")
    table = Table()
    table.attempt(
        "gm", read_pack(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1].encode()).command("d12")
    )
    brawl(table, abilities=["shadow_dart"]).do("set_stat", character="ada", name="stealth", value=5)
    table.do("use_ability", actor="ada", ability="shadow_dart", target="orc", dice=[7, 12, 4])
    assert (hp(table, "orc"), stat_of(table, "ada", "mana")) == (26, 7)
    afflict(table, "ada", **harm(16))
    assert stat_of(table, "ada", "mana") == 9
