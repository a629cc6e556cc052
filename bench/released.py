"""The last release, unpacked beside the checkout with its own dependencies, so that one run measures both."""

import subprocess
import sys
from pathlib import Path

from bench.client import Broken

RELEASE = "8f4f8f4"
ROOT = Path(__file__).parent.parent
FOLDER = ROOT / ".tools" / f"release-{RELEASE}"


def released_python() -> Path:
    """Run in `FOLDER`, it imports the release's `app`."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    try:
        if not (FOLDER / "pyproject.toml").exists():
            archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
            # The linter would take a second configuration under the checkout for an error.
            subprocess.run(["tar", "-x", "--exclude=biome.json"], input=archive, cwd=FOLDER, check=True)
        prepare = "import environment; environment.prepare()"
        subprocess.run([sys.executable, "-c", prepare], cwd=FOLDER / "scripts", stdout=sys.stderr, check=True)
    except subprocess.CalledProcessError as error:
        raise Broken(f"commit {RELEASE} could not be set up, which needs the whole git history") from error
    return FOLDER / ".venv" / "bin" / "python"
