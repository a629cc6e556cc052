"""Finding the data folders, which lie inside the package once installed and beside it in a checkout."""

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).parent


def resource(name: Literal["alembic", "rules", "static", "templates"]) -> Path:
    bundled = PACKAGE / "_bundled" / name
    return bundled if bundled.is_dir() else PACKAGE.parent / name
