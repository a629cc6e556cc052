"""`waytable migrate`."""

import typer

from app.cli.options import Data, DatabaseUrl, settings_from
from app.cli.storage_errors import storage_errors_explained
from app.store.database import opened


def migrate(data: Data = None, database_url: DatabaseUrl = None) -> None:
    """Bring the database up to date, without serving."""
    settings = settings_from(data=data, database_url=database_url)
    with storage_errors_explained(), opened(settings.data, settings.database_url):
        typer.echo("The database is up to date.")
