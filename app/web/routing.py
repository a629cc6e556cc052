"""Finding the routes. A module in `routes` offers routers named `site`, `api`, or `table` for every door."""

import pkgutil
from functools import cache
from importlib import import_module

from fastapi import APIRouter

from app.web import routes
from app.web.routes.commands import page_command
from app.web.visits import DOORS

# Routes are tried in turn. `commands` are waited for most, a first visit asks `site` for a hundred files,
# and `screens` takes any name under a door.
PLACES = {"commands": -2, "site": -1, "screens": 1}


@cache
def all_routes() -> APIRouter:
    """They hold nothing of an app and are slow to prepare, so apps in one process share them."""
    everything = APIRouter()
    # Play waits for this one, so it skips the nested routers and the solving of dependencies.
    for door in DOORS:
        everything.add_route(f"{door}/commands", page_command, methods=["POST"], include_in_schema=False)
    names = sorted(
        (module.name for module in pkgutil.iter_modules(routes.__path__)),
        key=lambda name: PLACES.get(name, 0),
    )
    for name in names:
        module = import_module(f"{routes.__name__}.{name}")
        if router := getattr(module, "site", None):
            everything.include_router(router, include_in_schema=False)
        if router := getattr(module, "api", None):
            everything.include_router(router, prefix="/api/v1")
        if router := getattr(module, "table", None):
            for door in DOORS:
                everything.include_router(router, prefix=door, include_in_schema=False)
    return everything
