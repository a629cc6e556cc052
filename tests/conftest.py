import gc
import logging

import pytest

from tests.support.services import postgres, postgres_url, redis  # noqa: F401
from tests.support.site import running_site


def pytest_itemcollected(item):
    if item.path.parent.name == "browser":
        item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    """As the server does. Otherwise every full collection looks through all that has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def no_error_is_logged(caplog):
    """The server logs a view that it cannot render, and plays on. No test may pass over that."""
    yield
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []


@pytest.fixture
def site(tmp_path):
    with running_site(tmp_path / "data") as site:
        yield site
