"""A missing program is a skip that says what to do, and under CI a failure."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import programs

# In single quotes, so that `scripts/test` does not install it for this file's sake.
NEEDS_REDIS = "from tests.support.programs import need\ndef test_it(): need('redis')"
SKIPS_WHOLE = "import pytest\npytest.skip('No Redis', allow_module_level=True)"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "says"), [(NEEDS_REDIS, "WAYTABLE_REDIS"), (SKIPS_WHOLE, "No Redis")], ids=["test", "module"]
)
@pytest.mark.parametrize("ci", ["", "true"])
def test_a_skip_gives_its_reason_and_fails_only_under_ci(tmp_path, source, says, ci):
    (tmp_path / "test_skipping.py").write_text(source, encoding="utf-8")
    (tmp_path / "test_passing.py").write_text("def test_it(): pass", encoding="utf-8")
    env = {
        **os.environ,
        "CI": ci,
        "WAYTABLE_REDIS": str(tmp_path / "missing"),
        "PYTHONPATH": str(Path(__file__).parent.parent),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.programs", "-rs"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert says in done.stdout
    assert (done.returncode != 0) == (ci == "true")


def test_only_what_some_test_asks_for_is_installed(tmp_path):
    (tmp_path / "test_clone.py").write_text('need("git"), need("luck")', encoding="utf-8")
    assert programs.wanted(tmp_path) == ["git"]
