"""`waytable restore`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import Data, DatabaseUrl, fail, settings_from
from app.cli.storage_errors import storage_errors_explained
from app.play.keeping import restore_campaign
from app.store.backups import read_backup
from app.store.database import opened
from app.store.restoring import restore_all


def restore(
    backup: Annotated[
        Path, typer.Argument(help="A name from `waytable backup --list`, or a backup's folder.")
    ],
    data: Data = None,
    database_url: DatabaseUrl = None,
    campaign: Annotated[
        str | None,
        typer.Option(help="Restore only the campaign with this id, as a copy. The server may run."),
    ] = None,
) -> None:
    """Go back to a backup. The server must be stopped, and the present data is backed up first."""
    settings = settings_from(data=data, database_url=database_url)
    found = read_backup(settings.data / "backups" / backup) or read_backup(backup)
    if found is None:
        fail(f"{backup} is not a backup. `waytable backup --list` shows those that there are.")
    with storage_errors_explained():
        if campaign is not None:
            with opened(settings.data, settings.database_url) as database:
                copy = restore_campaign(found, campaign, database, settings.data)
            typer.echo(f"Restored as the new campaign {copy}. Open it from the owner's page.")
        else:
            kept = restore_all(found, settings.data, settings.database_url)
            typer.echo(f"Restored {found.name}." + (f" What was there before is in {kept}" if kept else ""))
