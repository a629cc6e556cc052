"""`waytable serve`."""

import socket
import threading
import webbrowser
from contextlib import closing
from importlib.util import find_spec
from itertools import product
from typing import Annotated, get_args

import typer

from app.cli.options import Data, DatabaseUrl, PublicUrl, fail, settings_from
from app.cli.storage_errors import storage_errors_explained
from app.main import create_app
from app.play.founding import BadRulesFile, Start, found_world
from app.settings import Settings
from app.store.connections import sqlite_file
from app.store.folder import claim, is_on_a_network, keep_room_to_open
from app.systems import SYSTEMS
from app.web.addresses import lan_addresses, own_site
from app.web.serving import run

ON_A_NETWORK = (
    "waytable: warning: the data folder is on a network file system, where SQLite can damage its database. "
    "Choose a local folder with --data, and keep backups on the network."
)


def serve(
    data: Data = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on. By default 127.0.0.1.")] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on. By default 8000.")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let in other devices on this network.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    public_url: PublicUrl = None,
    database_url: DatabaseUrl = None,
    redis_url: Annotated[str | None, typer.Option(help="The Redis that several processes share.")] = None,
) -> None:
    """Serve the table, and print the owner's link."""
    settings = settings_from(
        data=data,
        host=host,
        port=port,
        lan=lan,
        no_browser=no_browser,
        public_url=public_url,
        database_url=database_url,
        redis_url=redis_url,
    )
    with storage_errors_explained():
        claimed = claim(settings.data, shared=settings.is_shared)
        keep_room_to_open(settings.data)
    listener = _listen(settings)
    settings.port = listener.getsockname()[1]
    _check_the_rules()
    _check_redis(settings)
    with storage_errors_explained():
        app = create_app(settings)
    if sqlite_file(app.state.lobby.database) and is_on_a_network(settings.data):
        typer.echo(ON_A_NETWORK, err=True)
    token = None if settings.no_login_link else app.state.lobby.owner.printed_token
    link = token and f"{own_site(settings)}/login/{token}"
    if link:
        typer.echo(f"Waytable is running. Open the owner's link, and keep it to yourself:\n\n  {link}\n")
    else:
        typer.echo("Waytable is running. `waytable token` prints the owner's link.")
    if settings.lan and (sites := [f"http://{address}:{settings.port}" for address in lan_addresses()]):
        others = f" (or else at {', '.join(sites[1:])})" if sites[1:] else ""
        typer.echo(f"Others on this network reach it at {sites[0]}{others}")
    typer.echo(f"Data folder: {settings.data.resolve()}")
    if link and not settings.no_browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    with closing(claimed):
        run(app, settings, listener)


def _check_the_rules() -> None:
    """Whoever has edited `rules/` hears of a mistake now, and not when a campaign is being created."""
    try:
        for system, start in product(SYSTEMS.values(), get_args(Start)):
            found_world(system, start)
    except BadRulesFile as error:
        fail(str(error))


def _check_redis(settings: Settings) -> None:
    if settings.redis_url is None:
        return
    if find_spec("redis") is None:
        fail("Redis needs the “cluster” extra: install waytable[cluster].")
    if not settings.redis_url.startswith(("redis://", "rediss://", "unix://")):
        fail("--redis-url: must look like redis://host:6379")


def _listen(settings: Settings) -> socket.socket:
    """Before anything is printed, so that the link works at once and a busy port is said plainly."""
    family = socket.AF_INET6 if ":" in settings.bind else socket.AF_INET
    try:
        return socket.create_server((settings.bind, settings.port), family=family, backlog=2048)
    except OSError as error:
        fail(f"cannot listen on {settings.bind}:{settings.port} ({error.strerror}). Try another --port.")
