"""The options that several subcommands share, and turning options into settings."""

from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from pydantic import ValidationError

from app.settings import Settings

Data = Annotated[Path | None, typer.Option(help="The folder that holds campaigns, pictures and backups.")]
DatabaseUrl = Annotated[str | None, typer.Option(help="A PostgreSQL database to use instead of SQLite.")]
PublicUrl = Annotated[str | None, typer.Option(help="The address that people use, if a proxy is in front.")]


def fail(message: str) -> NoReturn:
    typer.echo(f"waytable: {message}", err=True)
    raise typer.Exit(1)


def settings_from(**options: Any) -> Settings:
    """An option that was not given leaves the choice to the environment."""
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    try:
        return Settings(**given)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else f"WAYTABLE_{name.upper()}"
        fail(f"{source}: {first['msg']}")
