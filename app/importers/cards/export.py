"""Cards or monsters as a CSV file that a spreadsheet opens and that reads back exactly."""

import csv
import json
from collections.abc import Sequence
from dataclasses import replace
from io import StringIO

from app.engine.kernel.world import Entity
from app.importers.cards.cells import EXACT, Column, fields_of, write_cell

_FIRST = ("key", "name")


def export_csv(model: type[Entity], entities: Sequence[Entity]) -> bytes:
    rows = [cells_of(entity) for entity in entities]
    fields = fields_of(model)
    used = dict.fromkeys(column for row in rows for column in row)
    columns = [
        column
        for name in dict.fromkeys([*_FIRST, *fields])
        for column in [column for column in used if column.field == name] or [fields[name]]
    ]
    file = StringIO()
    # Every cell is quoted, or a spreadsheet that splits at semicolons could find a formula inside one.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(column.header for column in columns)
    writer.writerows([row.get(column, "") for column in columns] for row in rows)
    # Excel reads UTF-8 only when it is marked.
    return file.getvalue().encode("utf-8-sig")


def cells_of(entity: Entity) -> dict[Column, str]:
    values = entity.model_dump(mode="json")
    brief = entity.model_dump(mode="json", exclude_defaults=True)
    cells: dict[Column, str] = {}
    for name, column in fields_of(type(entity)).items():
        value = values.get(name)
        if column.shape in ("text", "numbers") and isinstance(value, dict):
            parts = [replace(column, part=part) for part in value]
            cells |= {part: write_cell(part, value[part.part]) for part in parts}
        else:
            cells[column] = write_cell(column, brief.get(name, value) if column.shape == "json" else value)
        if name in brief and not value and not cells.get(column):
            # An empty cell would bring the default back.
            cells[column] = EXACT + json.dumps(value)
    return cells
