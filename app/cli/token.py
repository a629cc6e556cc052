"""`waytable token`."""

from typing import Annotated

import typer

from app.cli.options import Data, DatabaseUrl, PublicUrl, settings_from
from app.cli.storage_errors import storage_errors_explained
from app.store.database import opened
from app.store.keys import new_owner_token
from app.web.addresses import own_site


def token(
    data: Data = None,
    database_url: DatabaseUrl = None,
    public_url: PublicUrl = None,
    port: Annotated[int | None, typer.Option(help="The port for the login link.")] = None,
    revoke_others: Annotated[bool, typer.Option("--revoke-others", help="End every earlier token.")] = False,
) -> None:
    """Print a new owner's token, and a login link on standard error. It works while the server runs."""
    settings = settings_from(data=data, database_url=database_url, public_url=public_url, port=port)
    with storage_errors_explained(), opened(settings.data, settings.database_url) as database:
        made = new_owner_token(database, revoke_others=revoke_others)
    typer.echo(made)
    typer.echo(f"Log in at {own_site(settings)}/login/{made}", err=True)
