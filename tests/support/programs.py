"""The outside programs that tests use: finding them, installing them, and what happens without them.

A test calls `need("chromium")`. `scripts/test` runs this module first, to install what tests ask for so.
It is also a pytest plugin: under `CI=true` any skip is a failure.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest


class Program(NamedTuple):
    commands: tuple[str, ...]
    debian_package: str
    # Where it is installed off the PATH, as patterns under the root folder.
    places: tuple[str, ...] = ()


PROGRAMS = {
    "caddy": Program(("caddy",), "caddy"),
    "chromium": Program(
        ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"),
        "chromium-headless-shell",
        (
            "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            "Program Files/Google/Chrome/Application/chrome.exe",
        ),
    ),
    "firefox": Program(
        ("firefox-esr", "firefox"), "firefox-esr", ("Applications/Firefox.app/Contents/MacOS/firefox",)
    ),
    "git": Program(("git",), "git"),
    "openssl": Program(("openssl",), "openssl"),
    "nginx": Program(("nginx",), "nginx-light", ("usr/sbin/nginx",)),
    # Its `initdb` and `pg_ctl` are in the same folder.
    "postgres": Program(("postgres",), "postgresql", ("usr/lib/postgresql/*/bin/postgres",)),
    "pgbouncer": Program(("pgbouncer",), "pgbouncer", ("usr/sbin/pgbouncer",)),
    "redis": Program(("redis-server", "valkey-server"), "redis-server"),
    "uv": Program(("uv",), ""),
    "webkit": Program(("WebKitWebDriver",), "webkit2gtk-driver"),
    "xvfb": Program(("Xvfb",), "xvfb"),
}


def need(name: str) -> str:
    """The program's path. Without it the test is skipped, with a line on how to get it."""
    return find(name) or pytest.skip(f"{name} was not found: {how_to_get(name)}")


def setting(name: str) -> str:
    return f"WAYTABLE_{name.upper()}"


def how_to_get(name: str) -> str:
    package = PROGRAMS[name].debian_package
    install = f"install it (on Debian, `apt-get install {package}`)" if package else "run scripts/test"
    return f"{install}, or set {setting(name)} to its path"


@cache
def find(name: str) -> str | None:
    program = PROGRAMS[name]
    if chosen := os.environ.get(setting(name)):
        return shutil.which(chosen)
    root = Path(Path.cwd().anchor)
    placed = [str(path) for place in program.places for path in sorted(root.glob(place), reverse=True)]
    on_path = [shutil.which(command) for command in program.commands]
    # PostgreSQL's own folder comes first, because a link on the PATH may have no `initdb` beside it.
    candidates = placed + on_path if name == "postgres" else on_path + placed
    return next(filter(None, candidates), None) or (_playwrights_own() if name == "chromium" else None)


def _playwrights_own() -> str | None:
    """Asked in a process of its own, since Playwright cannot be started inside a running Playwright."""
    ask = (
        "import playwright.sync_api as p\nwith p.sync_playwright() as it: print(it.chromium.executable_path)"
    )
    path = subprocess.run([sys.executable, "-c", ask], capture_output=True, text=True).stdout.strip()
    return path if path and Path(path).is_file() else None


def newest_python(uv: str, folder: Path) -> str:
    """From conda-forge where there is a micromamba, or else from uv. Failing both, the newest installed."""
    if micromamba := shutil.which("micromamba"):
        create = [micromamba, "create", "--quiet", "--yes", "--prefix", folder, "--override-channels"]
        subprocess.run([*create, "--channel", "conda-forge", "python"], stdin=subprocess.DEVNULL)
    else:
        subprocess.run([uv, "python", "install", "--no-bin", "--install-dir", folder], cwd=folder.parent)
    if found := next(filter(None, (shutil.which("python", path=it) for it in folder.glob("**/bin"))), None):
        return found
    listing = [uv, "python", "list", "--only-installed", "--output-format", "json"]
    return json.loads(subprocess.run(listing, capture_output=True, check=True).stdout)[0]["path"]


def wanted(tests: Path) -> list[str]:
    sources = (path.read_text(encoding="utf-8") for path in tests.rglob("*.py"))
    asked = {name for source in sources for name in re.findall(r'\bneed\("(\w+)"\)', source)}
    return sorted(asked & PROGRAMS.keys())


def _missing(names: list[str]) -> list[str]:
    find.cache_clear()
    return [name for name in names if find(name) is None]


def install(names: list[str]) -> list[str]:
    """Install what can be installed without asking, and return what is still missing."""
    names_to_get = [name for name in _missing(names) if setting(name) not in os.environ]
    packages = [package for name in names_to_get if (package := PROGRAMS[name].debian_package)]
    if packages and hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for arguments in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
            subprocess.run(["apt-get", "-qq", *arguments], env=unattended, stdin=subprocess.DEVNULL)
    if "chromium" in _missing(names_to_get):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
    return _missing(names)


def _fail_a_skip(report):
    if report.skipped and os.environ.get("CI") == "true":
        reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped under CI=true. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_a_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_a_skip((yield))


if __name__ == "__main__":
    for absent in install(wanted(Path(__file__).parents[1])):
        print(f"Tests that need {absent} cannot run: {how_to_get(absent)}.", file=sys.stderr)
