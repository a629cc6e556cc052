"""Each test here that asks for `home` or `site` runs on SQLite and on PostgreSQL."""

import pytest

from tests.support.storage import Home


@pytest.fixture(params=["sqlite", "postgres"])
def new_home(request, tmp_path):
    def make(name):
        is_postgres = request.param == "postgres"
        return Home(
            tmp_path / name, request.getfixturevalue("postgres").new_database() if is_postgres else None
        )

    return make


@pytest.fixture
def home(new_home):
    return new_home("data")


@pytest.fixture
def site(home):
    with home.serving() as site:
        yield site
