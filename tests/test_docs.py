"""The manual says what the product does."""

import re
import subprocess
import sys
from pathlib import Path

from scripts.command_reference import PAGE, reference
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


def test_the_small_bot_plays_a_fight_to_its_end(tmp_path):
    bot = re.search(r"```python\n(.*?)```", API, re.DOTALL)[1]
    with WarmServer(tmp_path / "data") as server:
        arguments = [sys.executable, "-c", bot, server.url, server.owner_token]
        done = subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=120)
    assert re.search(r"It ends in (victory|defeat)", done.stdout), done.stderr
