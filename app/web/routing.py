"""Finding the routes. A module in `routes` offers routers named `site`, `api`, or `table` for every door."""

import pkgutil
from importlib import import_module

from fastapi import FastAPI

from app.web import routes
from app.web.visits import DOORS

# Routes are tried in turn. `commands` are waited for most, and `screens` takes any name under a door.
PLACES = {"commands": -1, "screens": 1}


def add_routes(app: FastAPI) -> None:
    names = sorted(
        (module.name for module in pkgutil.iter_modules(routes.__path__)),
        key=lambda name: PLACES.get(name, 0),
    )
    for name in names:
        module = import_module(f"{routes.__name__}.{name}")
        if router := getattr(module, "site", None):
            app.include_router(router, include_in_schema=False)
        if router := getattr(module, "api", None):
            app.include_router(router, prefix="/api/v1")
        if router := getattr(module, "table", None):
            for door in DOORS:
                app.include_router(router, prefix=door, include_in_schema=False)
