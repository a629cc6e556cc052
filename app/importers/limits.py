"""How much an import may hold. docs/importing.md states the same numbers."""

from app.engine.kernel.refusal import Invalid

MEGABYTE = 1024 * 1024
LARGEST_FILE = 150 * MEGABYTE
MOST_PIXELS = 160_000_000
MOST_CELLS_A_SIDE = 500
MOST_WALL_POINTS = 200_000
# Commas and brackets. A parsed value takes some forty times the memory of its text.
MOST_JSON_VALUES = 2_000_000
# Of a text file, or of all sheets of a workbook.
MOST_LINES = 100_000
MOST_CELLS = 300_000
MOST_CHARACTERS = 20_000_000
MOST_UNPACKED = 100 * MEGABYTE
MOST_COLUMNS = 500
MOST_TABLES = 500
MOST_ROWS = 2000
MOST_ROWS_IN_ALL = 20_000
MOST_CARDS = 2000


def require_at_most(amount: int, most: int, what: str) -> None:
    if amount > most:
        raise Invalid(f"import_too_many_{what}", most=most)


def require_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Invalid("import_too_large", most=LARGEST_FILE // MEGABYTE)


def require_text_size(text: str) -> None:
    require_at_most(len(text), MOST_CHARACTERS, "characters")
    require_at_most(max(text.count("\n"), text.count("\r")), MOST_LINES, "lines")
