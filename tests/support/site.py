"""The whole app in this process."""

from contextlib import contextmanager
from types import SimpleNamespace

from fastapi.testclient import TestClient

from app.main import create_app
from app.settings import Settings
from tests.support.server import Campaign


@contextmanager
def running_site(data, **settings):
    """The whole app in this process, for tests that need no browser."""
    app = create_app(Settings(data=data, **settings))
    with TestClient(app) as http:
        site = SimpleNamespace(app=app, data=data, http=http, owner_token=app.state.lobby.new_owner_token())
        site.campaign = lambda world="blank", system="d12", **more: Campaign(
            site, world=world, system=system, **more
        )
        yield site
