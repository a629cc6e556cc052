"""docs/hosting.md and deploy/ against the settings and the command line that exist."""

import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest
import typer
from pydantic import ValidationError

import app.cli
from app.settings import Settings

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
SETTINGS = {f"WAYTABLE_{name.upper()}": field for name, field in Settings.model_fields.items()}
DEPLOYED = sorted(path for path in (ROOT / "deploy").iterdir() if not path.name.startswith("."))


def subcommands():
    for module in pkgutil.iter_modules(app.cli.__path__):
        if function := getattr(import_module(f"app.cli.{module.name}"), module.name, None):
            alone = typer.Typer(add_completion=False)
            alone.command()(function)
            yield module.name, typer.main.get_command(alone)


def test_every_setting_has_a_row_with_its_default():
    rows = dict(re.findall(r"^\| `(WAYTABLE_\w+)` \| (.*?) \|", MANUAL, re.MULTILINE))
    assert rows.keys() == SETTINGS.keys()
    for name, field in SETTINGS.items():
        if field.default_factory is None:
            assert rows[name] == ("none" if field.default in (None, "") else f"`{field.default}`".lower()), (
                name
            )


def test_every_subcommand_has_a_row_with_its_options():
    rows = dict(re.findall(r"^\| `waytable (\w+)(.*)", MANUAL, re.MULTILINE))
    commands = dict(subcommands())
    assert rows.keys() == commands.keys()
    for name, command in commands.items():
        options = {it for parameter in command.params for it in parameter.opts if it.startswith("--")}
        assert set(re.findall(r"`(--[\w-]+)`", rows[name])) == options, name


@pytest.mark.parametrize("path", DEPLOYED, ids=lambda path: path.name)
def test_a_file_for_deploying_is_in_the_manual_and_names_only_real_settings(path):
    assert f"`{path.name}`" in MANUAL
    assert set(re.findall(r"WAYTABLE_\w+", path.read_text(encoding="utf-8"))) <= SETTINGS.keys()


def test_no_rate_is_a_constant_that_the_owner_cannot_raise():
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "app").rglob("*.py")}
    fixed = re.compile(r"require_rate\([^()]*, (?:[A-Z_]+|[\d_]+)\s*\)")
    assert [path.name for path, source in sources.items() if fixed.search(source)] == []


def test_a_trusted_proxy_must_be_an_address_or_a_network():
    assert Settings(trusted_proxies="10.0.0.0/8, ::1").trusted_proxies == "10.0.0.0/8,::1/128"
    with pytest.raises(ValidationError):
        Settings(trusted_proxies="*")
