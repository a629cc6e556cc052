"""What tests share is in `tests/support/`, so that a test file can be moved or deleted by itself."""

import ast
from pathlib import Path

import pytest

TESTS = Path(__file__).parent


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module or ''}.{alias.name}" for alias in node.names)


def forbidden_imports(source):
    return [
        name
        for name in imported(source)
        if any(part == "conftest" or part.startswith("test_") for part in name.split("."))
    ]


def test_nothing_imports_a_test_module_or_a_conftest():
    found = {path: forbidden_imports(path.read_text(encoding="utf-8")) for path in TESTS.rglob("*.py")}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source", ["import tests.conftest", "from tests.web import test_guards", "from .test_guards import game"]
)
def test_each_way_of_importing_one_is_noticed(source):
    assert forbidden_imports(source)
