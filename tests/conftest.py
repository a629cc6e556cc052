import gc
import logging
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from app.main import create_app
from app.settings import Settings
from tests.server import Campaign
from tests.services import postgres, postgres_url, redis  # noqa: F401


def pytest_collection_finish():
    """As the server does. Otherwise every full collection looks through all that has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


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


@pytest.fixture
def site(tmp_path):
    with running_site(tmp_path / "data") as site:
        yield site


@pytest.fixture(autouse=True)
def no_error_is_logged(caplog):
    """The server logs a view that it cannot render, and plays on. No test may pass over that."""
    yield
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []
