"""The reference of commands, made from their classes so that it cannot fall behind them."""

import inspect
from collections import defaultdict
from pathlib import Path

from app.engine.kernel.command import Action, Command
from app.engine.model.system import System
from app.systems import SYSTEMS

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
OPENING = """\
# Commands

Everything that can be sent to `POST C/commands`; see [the API](api.md). `scripts/reference` writes this page.

A field in **bold** is required. Players may send the commands marked *players*, for their own characters;
the rest are the GM's. `undo` takes back those marked *play*, and `revert` any that changed something.
`GET C/commands` gives each field's type and bounds as JSON Schema.
"""


def _row(command: type[Command]) -> str:
    own = {name: field for name, field in command.model_fields.items() if name not in Command.model_fields}
    names = [(f"`{field.alias or name}`", field.is_required()) for name, field in own.items()]
    fields = ", ".join(f"**{name}**" if required else name for name, required in names)
    marks = ["*players*"] * command.players_may + ["*play*"] * issubclass(command, Action)
    does = " ".join((inspect.getdoc(command) or "").split()).replace("|", r"\|")
    return f"| `{command.type}` | {fields} | {does} | {', '.join(marks)} |"


def _area(system: System, command: type[Command]) -> str:
    features = system.registry.features
    name = next(it.name for it in features if command.type in (own.type for own in it.commands))
    if name == system.key:
        return f"Only in {name}"
    return "Decisions and history" if name == "kernel" else name.replace("_", " ").capitalize()


def reference() -> str:
    areas: dict[str, set[str]] = defaultdict(set)
    for system in SYSTEMS.values():
        for command in system.registry.commands.values():
            areas[_area(system, command)].add(_row(command))
    tables = (
        "\n".join([f"## {title}\n", "| Type | Fields | Does | |", "|---|---|---|---|", *sorted(areas[title])])
        for title in sorted(areas, key=lambda title: (title.startswith("Only"), title))
    )
    return "\n".join([OPENING, *(f"{table}\n" for table in tables)])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
