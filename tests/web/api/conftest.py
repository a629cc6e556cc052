import pytest

from tests.support.site import running_site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("data")) as site:
        yield site


@pytest.fixture
def game(site):
    return site.campaign(name="Ёжики в тумане")
