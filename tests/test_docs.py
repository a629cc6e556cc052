"""The manual says what the product does."""

import re
import subprocess
import sys
from copy import copy
from pathlib import Path

import pytest

from app.engine.kernel.events import Event
from app.engine.kernel.registry import Feature, Registry
from app.engine.kernel.seats import GM
from app.engine.model.card import Percent
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.model.party import add_food
from app.engine.rules.travel import commands as travel_commands
from app.engine.views.seat_view import SeatView
from app.importers.packs import read_pack
from app.locales import words
from app.play.founding import found_world
from app.play.rulebook import rulebook
from app.systems import SYSTEMS
from scripts.command_reference import PAGE, reference
from tests.support.own_rules import hp, stat_of
from tests.support.stage import party_of
from tests.support.table import Table
from tests.support.warm.server import WarmServer

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
API = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def links(page):
    """Each as the file that it leads to, and any heading in it."""
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    found = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose)
    return [((page.parent / (file or page.name)).resolve(), heading) for file, heading in found]


def headings(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere():
    assert [
        (page.name, file.name, heading)
        for page in PAGES
        for file, heading in links(page)
        if not file.exists() or (heading and heading not in headings(file))
    ] == []


def test_the_readme_lists_every_page():
    assert set(ROOT.resolve().glob("docs/*.md")) - {file for file, _ in links(ROOT / "README.md")} == set()


def test_every_button_that_the_manual_names_is_on_a_screen():
    """A button is in bold with a capital, and has no full stop."""
    named = {
        name
        for page in PAGES
        for name in re.findall(r"\*\*([A-Z][^*.]*)\*\*", page.read_text(encoding="utf-8"))
    }
    assert named
    assert named - {text.replace("’", "'") for text in words("en").messages.values()} == set()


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
    page = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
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


def test_every_switch_is_in_the_manual_with_its_default_first():
    books = [rulebook(SeatView(found_world(system, "blank"), GM)) for system in SYSTEMS.values()]
    rules = [rule for book in books for chapter in book["chapters"] for rule in chapter["rules"]]
    switches = [setting for rule in rules for setting in rule["settings"] if setting["choices"]]
    assert switches
    for switch in switches:
        choices = sorted(switch["choices"], key=lambda choice: choice != switch["default"])
        assert f"`{switch['name']}` ({', '.join(f'`{choice}`' for choice in choices)})" in API


def test_the_example_of_a_table_in_a_pack_is_imported():
    page = (ROOT / "docs" / "content.md").read_text(encoding="utf-8")
    pack = read_pack(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1].encode())
    table = Table()
    table.attempt(GM.key, pack.command("d12"))
    assert table.world.get(EncounterTable, "marsh").rows[0].check.skill == "traveller"


def test_the_worked_example_of_own_rules_plays_as_the_manual_tells():
    page = (ROOT / "docs" / "own-rules.md").read_text(encoding="utf-8")
    pack = "\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    spark, blow, second_blow = (
        [int(face) for face in faces.split()] for faces in re.findall(r"\| `([\d ]+)` \|", page)
    )
    table = Table("custom")
    table.attempt(GM.key, read_pack(pack.encode()).command("custom"))
    table.do("create_hero", name="Ada")
    (hero,) = table.view()["characters"]

    def numbers():
        return hp(table, hero), stat_of(table, hero, "mana")

    assert numbers() == (12, 4)
    table.do("teach_ability", character=hero, ability="spark")
    table.do("start_fight", monsters={"goblin": 1}, distance=0)
    _, goblin = table.view()["fight"]["order"]

    table.do("use_ability", actor=hero, ability="spark", target=goblin, dice=spark)
    assert (hp(table, goblin), numbers()) == (7, (12, 2))
    table.do("end_turn", actor=hero)
    table.do("attack", actor=goblin, target=hero, dice=blow)
    assert numbers() == (7, 2)
    table.do("end_turn", actor=goblin)
    table.do("end_turn", actor=hero)
    table.do("attack", actor=goblin, target=hero, dice=second_blow)
    assert numbers() == (5, 4)
