import json
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from app import importers
from app.cli.inspect import inspect
from app.cli.roll import roll
from app.locales import words
from tests.support.uvtt import line, uvtt


def run(function, *arguments):
    cli = typer.Typer()
    cli.command()(function)
    return CliRunner().invoke(cli, [str(argument) for argument in arguments])


def test_roll_prints_totals_or_how_the_roll_was_read():
    totals = json.loads(run(roll, "--json", "--times", 200, "--", "-1к4").stdout)["totals"]
    assert (len(totals), set(totals)) == (200, {-1, -2, -3, -4})
    assert run(roll, "3d1dl1", "+", "2").stdout == "3d1dl1 [1 1 (1)] + 2 = 4\n"


def test_a_bad_roll_fails_and_names_the_cause():
    result = run(roll, "d1!", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "explode for ever" in result.stderr


@pytest.mark.parametrize(
    ("content", "facts", "summary"),
    [
        (
            uvtt(portals=[{"bounds": line((11, 21), (12, 21))}]),
            {"kind": "map", "grid": [4, 3], "openings": 1},
            "4×3",
        ),
        (b"d6;Event\n1-2;2 wolves\n4-6;Fog", {"kind": "tables"}, "[2 × wolf]"),
        (b"name,type\nRuby,gem", {"kind": "cards"}, "type = gem"),
    ],
    ids=["map", "tables", "cards"],
)
def test_inspect_says_how_a_file_would_be_read(tmp_path, content, facts, summary):
    (file := tmp_path / "file").write_bytes(content)
    assert json.loads(run(inspect, file, "--json").stdout).items() >= facts.items()
    assert summary in run(inspect, file).stdout


def test_every_warning_that_the_importers_name_has_its_words():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(*importers.__path__).rglob("*.py"))
    named = set(re.findall(r'(?:\bnote|BadRow)\(\s*"(\w+)"', source))
    assert len(named) > 20
    assert [code for code in named if f"import.note.{code}" not in words("en")] == []
