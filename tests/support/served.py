"""A site in this process that can be restarted, and a campaign's pages and sockets without a browser."""

from contextlib import ExitStack, contextmanager

from tests.support.server import bearer
from tests.support.site import running_site


def refusal(reply):
    """The status and the code, having checked the shape that every refusal shares."""
    error = reply.json()["error"]
    assert error["message"] and not error["message"].startswith(("refusal.", "invalid.")), error
    return reply.status_code, error["code"]


class Server:
    def __init__(self, data):
        self.data = data
        self._running = ExitStack()

    def __enter__(self):
        site = self._running.enter_context(running_site(self.data))
        self.app, self.client, self.owner = site.app, site.http, site.owner_token
        self.lobby = self.app.state.lobby
        return self

    def __exit__(self, *_):
        self._running.close()

    def restart(self):
        self.__exit__()
        self.__enter__()

    def create(self, system="d12", world="blank"):
        body = {"name": "Ёжики в тумане", "system": system, "world": world}
        reply = self.client.post("/api/v1/campaigns", json=body, headers=bearer(self.owner))
        return Campaign(self, reply.raise_for_status().json())


class Campaign:
    def __init__(self, server, keys):
        self.server, self.keys = server, keys
        self.id, self.gm, self.spectator = keys["id"], keys["gm_token"], keys["spectator_token"]
        self.api = f"/api/v1/campaigns/{self.id}"

    @property
    def room(self):
        return self.server.client.portal.call(self.server.lobby.room, self.id)

    def join(self, name, character=None):
        body = {"invite": self.keys["invite"], "name": name, "character": character}
        return self.server.client.post("/api/v1/join", json=body).raise_for_status().json()["token"]

    def send(self, type, /, *, by=None, **fields):
        command = {"type": type, **fields}
        return self.server.client.post(f"{self.api}/commands", json=command, headers=bearer(by or self.gm))

    def do(self, type, /, **fields):
        reply = self.send(type, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def attempt(self, seat, command):
        """As `Table.attempt`: from the seat with this key, and a refusal is an outcome too."""
        fields = dict(command)
        reply = self.send(fields.pop("type"), by=self.room.links.token(seat), **fields)
        assert reply.status_code < 500, reply.text
        return reply

    def get(self, path, token=None, **params):
        return self.server.client.get(f"{self.api}/{path}", params=params, headers=bearer(token or self.gm))

    def view(self, token=None):
        return self.get("view", token).raise_for_status().json()

    def live(self, token):
        return self.server.client.websocket_connect(f"{self.api}/live", headers=bearer(token))

    def _door(self, token):
        """The path of a seat's pages, and the cookie that its link would have set."""
        door = "gm" if token == self.gm else f"watch/{token}" if token == self.spectator else "play"
        return f"/c/{self.id}/{door}", {"Cookie": f"waytable_seat={token}"}

    def page(self, token, screen="table", subject=""):
        door, cookie = self._door(token)
        return self.server.client.get(f"{door}/{screen}", params={"subject": subject}, headers=cookie)

    @contextmanager
    def socket(self, token, screen="table", subject=""):
        door, cookie = self._door(token)
        address = f"{door}/socket?screen={screen}&subject={subject}"
        with self.server.client.websocket_connect(address, headers=cookie) as socket:
            yield socket

    def set_up_duel(self):
        """Ada, whose player's token is returned, stands beside an orc that has the first turn."""
        self.do("add_character", key="ada", name="Ada", equip=["sword"], stats={"melee": 5})
        orc = {"key": "orc", "name": "Orc", "side": "foes", "equip": ["sword"]}
        self.do("add_character", **orc, stats={"melee": 5, "initiative": 20})
        self.do("start_fight", foes=["orc"], distance=0)
        return self.join("Anna", "ada")
