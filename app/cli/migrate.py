"""`waytable migrate`."""

import typer

from app.cli.options import Data, DatabaseUrl, settings_from
from app.store.database import open_database


def migrate(data: Data = None, database_url: DatabaseUrl = None) -> None:
    """Bring the database up to date, without serving."""
    settings = settings_from(data=data, database_url=database_url)
    open_database(settings.data, settings.database_url).dispose()
    typer.echo("The database is up to date.")
