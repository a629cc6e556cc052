"""The whole app in this process, for tests that need no browser."""

from contextlib import ExitStack, contextmanager

from fastapi.testclient import TestClient

from app.main import create_app
from app.settings import Settings
from tests.support.campaign import Campaign


class Site:
    def __init__(self, data, **settings):
        self.data, self._settings = data, settings
        self._running = ExitStack()

    def start(self):
        self.app = create_app(Settings(data=self.data, **self._settings))
        self.http = self._running.enter_context(TestClient(self.app))
        self.lobby = self.app.state.lobby
        self.prefix = self.lobby.settings.prefix
        self.owner_token = self.lobby.new_owner_token()

    def stop(self):
        self._running.close()

    def restart(self):
        """A new app on the same data. Its campaigns' helpers go on working."""
        self.stop()
        self.start()

    def campaign(self, world="blank", system="d12", **fields):
        return Campaign.create(self, world=world, system=system, **fields)

    def room(self, campaign):
        return self.http.portal.call(self.lobby.room, campaign)

    def websocket(self, path, headers):
        return self.http.websocket_connect(path, headers=headers)


@contextmanager
def running_site(data, **settings):
    site = Site(data, **settings)
    try:
        site.start()
        yield site
    finally:
        site.stop()
