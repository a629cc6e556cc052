"""`waytable inspect`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from app.cli.speaking import AsJson, Speaks, refusals_explained
from app.engine.kernel.values import Json
from app.importers.limits import LARGEST_FILE, require_size
from app.importers.reading import read_file, require_found
from app.importers.report import report
from app.importers.shelf import Shelf
from app.importers.tables.ranges import Span
from app.locales import Words, words
from app.locales.synonyms import synonyms
from app.play.founding import found_world
from app.systems import SYSTEMS


def inspect(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="Tables, cards or a map.")],
    as_json: AsJson = False,
    system: Annotated[str, typer.Option(help="Whose starter cards and bestiary to match against.")] = "d12",
    language: Speaks = "en",
) -> None:
    """Say how an import would read a file."""
    if system not in SYSTEMS:
        raise typer.BadParameter(f"choose from {', '.join(SYSTEMS)}", param_hint="--system")
    say = words(language)
    with refusals_explained(language), file.open("rb") as opened:
        require_size(file.stat().st_size)
        shelf = Shelf(found_world(SYSTEMS[system], "blank"), synonyms())
        read = report(require_found(read_file(opened.read(LARGEST_FILE + 1), file.name, shelf)), say)
    typer.echo(
        json.dumps(read, ensure_ascii=False, default=dict) if as_json else "\n".join(_lines(read, say))
    )


def _lines(read: Json, say: Words) -> Iterator[str]:
    yield from read.get("summary", ())
    for table in read.get("tables", ()):
        yield f"{table['name']}: {say('import.table_summary', **table)}"
        yield from map(_row, table["thing"]["fields"]["rows"])
        yield from (f"  ! {warning}" for warning in table["warnings"])
    for card in read.get("cards", ()):
        yield f"{say.spell(card)}: {say('import.status.' + card['status'])}"
        yield from (f"  {change['column']} = {change['now']}" for change in card["changes"])
        yield from (f"  ! {warning}" for warning in card["warnings"])
    yield from (f"! {warning}" for warning in read["warnings"])


def _row(row: Json) -> str:
    foes = "".join(f" [{group.get('count', 1)} × {group['monster']}]" for group in row.get("foes", ()))
    return f"  {Span(row['low'], row['high'])!s:>7}  {' '.join(row.get('text', '').split())}{foes}"
