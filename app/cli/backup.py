"""`waytable backup`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import Data, DatabaseUrl, fail, settings_from
from app.cli.storage_errors import storage_errors_explained
from app.engine.kernel.text import in_language
from app.store.backups import Backups, list_backups
from app.store.connections import DATABASE_FILE
from app.store.database import opened


def backup(
    data: Data = None,
    database_url: DatabaseUrl = None,
    to: Annotated[Path | None, typer.Option(help="Put it in this folder, on another disk perhaps.")] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the backups, and make none.")] = False,
) -> None:
    """Back up every campaign with its uploads, and print where. It works while the server runs."""
    settings = settings_from(data=data, database_url=database_url)
    if listing:
        return show_backups(settings.data)
    if settings.database_url is None and not (settings.data / DATABASE_FILE).is_file():
        fail(f"there is nothing to back up in {settings.data}. Name the data folder with --data.")
    with storage_errors_explained(), opened(settings.data, settings.database_url) as database:
        typer.echo(Backups(settings.data, database).make("manual", to).folder)
    return None


def show_backups(data: Path) -> None:
    backups = list_backups(data)
    for found in backups:
        typer.echo(found.name)
        for held in found.label.campaigns:
            typer.echo(f"  {held.id}  {in_language(held.name, 'en')} ({held.system}, entry {held.seq})")
    if not backups:
        typer.echo(f"There are no backups in {data}.", err=True)
