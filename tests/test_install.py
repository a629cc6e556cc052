"""Installed outside the checkout, `waytable` runs the demo from any folder, on the newest Python too."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from app.systems import SYSTEMS
from tests.support.pictures import picture
from tests.support.programs import need, newest_python

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parent.parent
# Nothing of the checkout's environment, or of the developer's own server, may help it along.
ENV = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("WAYTABLE_", "GIT_")) and name not in ("PYTHONPATH", "VIRTUAL_ENV")
}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(source):
    run(need("uv"), "build", "--wheel", "--out-dir", source.parent / "dist", cwd=source)
    return next((source.parent / "dist").glob("*.whl"))


def git_url(source):
    """A repository of the files as they are now, so that the test does not wait for a commit."""
    git = [
        need("git"),
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    for arguments in (["init"], ["add", "--all"], ["commit", "--no-verify", "--message", "Everything"]):
        run(*git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def install(package, folder, python):
    """At the locked versions, which uv's cache already holds. Only what is declared gets installed."""
    uv, source, pins = need("uv"), folder / "source", folder / "pins.txt"
    local = shutil.ignore_patterns(".git", ".venv", ".tools", ".*_cache", "node_modules", "__pycache__")
    shutil.copytree(CHECKOUT, source, ignore=local)
    run(uv, "export", "--frozen", "--no-emit-project", "--no-hashes", "--output-file", pins, cwd=source)
    run(uv, "venv", "--python", python, "venv", cwd=folder)
    run(uv, "pip", "install", "--python", "venv", "--constraints", "pins.txt", package(source), cwd=folder)
    source.rename(folder / "gone")
    return shutil.which("waytable", path=folder / "venv" / ("Scripts" if os.name == "nt" else "bin"))


@pytest.mark.parametrize(("package", "is_newest"), [(wheel, True), (git_url, False)])
def test_an_installed_waytable_serves_the_demo_from_another_folder(package, is_newest, tmp_path):
    python = newest_python(need("uv"), tmp_path / "python") if is_newest else sys.executable
    print(run(python, "--version", cwd=tmp_path))
    waytable, elsewhere = install(package, tmp_path, python), tmp_path / "Мои игры"
    elsewhere.mkdir()
    command = [waytable, "--data", "saves", "--port", "0", "--no-browser"]
    log, env = tmp_path / "errors.txt", {**ENV, "PYTHONWARNINGS": "default::DeprecationWarning"}
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            command, cwd=elsewhere, env=env, stdout=subprocess.PIPE, stderr=errors, errors="replace"
        ) as server,
    ):
        try:
            site = next(
                found[0] for line in server.stdout if (found := re.search(r"http://[\w.]+:\d+", line))
            )
            owner = run(waytable, "token", "--data", "saves", cwd=elsewhere).strip()
            with httpx.Client(base_url=site, follow_redirects=True, trust_env=False, timeout=120) as client:
                for system in SYSTEMS:
                    play_the_demo(client, owner, system)
            run(waytable, "backup", "--data", "saves", cwd=elsewhere)
        finally:
            server.kill()
    assert not re.search(r"Traceback|[/\\]app[/\\].*DeprecationWarning", log.read_text(encoding="utf-8"))
    assert [path.name for path in elsewhere.iterdir()] == ["saves"]


def play_the_demo(client, owner, system):
    new = {"name": "Demo", "system": system, "world": "demo"}
    keys = client.post("/api/v1/campaigns", json=new, headers={"Authorization": f"Bearer {owner}"}).json()
    gm, command = {"Authorization": f"Bearer {keys['gm_token']}"}, {"type": "set_food", "food": 4321}
    client.post(f"/api/v1/campaigns/{keys['id']}/commands", json=command, headers=gm).raise_for_status()
    page = client.get(keys["links"]["gm"], headers={"Accept-Language": "ru"}).raise_for_status().text
    assert "4321" in page
    assert re.search("[а-я]{4}", page)
    files = set(re.findall(r'(?:src|href)="(/static/[^"#]+)', page))
    assert {Path(file.partition("?")[0]).suffix for file in files} >= {".js", ".css"}
    for file in files:
        client.get(file).raise_for_status()
    api = f"/api/v1/campaigns/{keys['id']}"

    def do(**command):
        return client.post(f"{api}/commands", json=command, headers=gm).raise_for_status().json()["events"]

    do(type="travel", path=[[6, 11]])
    do(type="start_fight", monsters={"wolf": 1})
    assert do(type="play_turn", actor=client.get(f"{api}/view", headers=gm).json()["fight"]["turn"])
    client.post(f"{api}/map-pictures", content=picture(size=(40, 40)), headers=gm).raise_for_status()
    client.post(f"{api}/forecast", json={"table": "upper_ordinary", "row": 0}, headers=gm).raise_for_status()
    client.get(f"{api}/export", headers=gm).raise_for_status()
