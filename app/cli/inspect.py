"""`waytable inspect`."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from app.cli.speaking import AsJson, Speaks, refusals_explained
from app.engine.values import Json
from app.importers.cards.reading import ImportedCard, ImportedCards
from app.importers.limits import LARGEST_FILE, require_size
from app.importers.notes import Note
from app.importers.reading import Imported, read_file
from app.importers.shelf import shelf_of
from app.importers.tables.ranges import Span
from app.importers.tables.reading import ImportedTable, ImportedTables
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
        shelf = shelf_of(found_world(SYSTEMS[system], "blank"), synonyms())
        report = _report(read_file(opened.read(LARGEST_FILE + 1), file.name, shelf), say)
    typer.echo(json.dumps(report, ensure_ascii=False) if as_json else "\n".join(_lines(report, say)))


def _report(imported: Imported, say: Words) -> Json:
    warnings = _worded(imported.warnings, say)
    if isinstance(imported, ImportedTables):
        tables = [_table(table, say) for table in imported.tables]
        return {"kind": "tables", "tables": tables, "warnings": warnings}
    if isinstance(imported, ImportedCards):
        return {"kind": "cards", "cards": [_card(card, say) for card in imported.cards], "warnings": warnings}
    return {
        "kind": "map",
        "grid": imported.grid,
        "openings": len(imported.doors) + len(imported.windows),
        "walls": len(imported.walls) + len(imported.object_walls),
        "warnings": warnings,
    }


def _table(imported: ImportedTable, say: Words) -> Json:
    table = imported.table
    return {
        "name": table.name,
        "die": table.die,
        "rows": len(table.rows),
        "warnings": _worded(imported.warnings, say),
        "entries": [row.model_dump(mode="json", exclude_defaults=True) for row in table.rows],
    }


def _card(imported: ImportedCard, say: Words) -> Json:
    fields = imported.thing.model_dump(mode="json", exclude_defaults=True)
    return {"entity": imported.thing.entity, **fields, "warnings": _worded(imported.warnings, say)}


def _worded(notes: Iterable[Note], say: Words) -> list[str]:
    return [say(note.key, **note.values) for note in notes]


def _lines(report: Json, say: Words) -> Iterator[str]:
    if report["kind"] == "map":
        yield say("import.map_summary", width=report["grid"][0], height=report["grid"][1], **report)
    for table in report.get("tables", ()):
        yield f"{table['name']}: {say('import.table_summary', **table)}"
        for row in table["entries"]:
            foes = "".join(
                f" [{group.get('count', 1)} × {group['monster']}]" for group in row.get("foes", ())
            )
            yield f"  {Span(row['low'], row['high'])!s:>7}  {' '.join(row.get('text', '').split())}{foes}"
        yield from (f"  ! {warning}" for warning in table["warnings"])
    for card in report.get("cards", ()):
        yield f"{card['key']}: {say.spell(card)} ({card.get('type', card['entity'])})"
        yield from (f"  ! {warning}" for warning in card["warnings"])
    yield from (f"! {warning}" for warning in report["warnings"])
