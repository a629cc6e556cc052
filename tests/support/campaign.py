"""A campaign driven without a browser: through its API, its pages and their sockets."""

import time
from urllib.parse import urlencode


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def cookie(token):
    """What a seat's link would have set. A cookie jar would confuse two seats."""
    return {"Cookie": f"waytable_seat={token}"}


def key_of(token):
    """The key of the seat that it opens."""
    return token.split(".")[1]


def refusal(reply):
    """The status and the code, having checked the shape that every refusal shares."""
    error = reply.json()["error"]
    assert error["message"] and not error["message"].startswith(("refusal.", "invalid.")), error
    return reply.status_code, error["code"]


class Campaign:
    """`site` is a `Site` or a `Server`. Whatever is given no token is done as the GM."""

    def __init__(self, site, id, gm, spectator, invite, links=None):
        self.site, self.id, self.api = site, id, f"/api/v1/campaigns/{id}"
        self.gm, self.spectator, self.invite, self.links = gm, spectator, invite, links

    @classmethod
    def create(cls, site, **fields):
        """`system` may name a ready pack too, as in `custom/two_d6`."""
        if "/" in fields.get("system", ""):
            fields["system"], fields["pack"] = fields["system"].split("/")
        reply = site.http.post("/api/v1/campaigns", json=fields, headers=bearer(site.owner_token))
        assert reply.is_success, reply.text
        made = reply.json()
        return cls(site, *(made[name] for name in ("id", "gm_token", "spectator_token", "invite", "links")))

    @property
    def room(self):
        """Only on a `Site`, which is in this process."""
        return self.site.room(self.id)

    def send(self, type, /, *, token=None, **fields):
        """Send a command, and return the reply whatever its status."""
        command = {"type": type, **fields}
        return self.site.http.post(f"{self.api}/commands", json=command, headers=bearer(token or self.gm))

    def outcome(self, type, /, **fields):
        """Run a command that must succeed, and return the whole answer, with its `seq`."""
        reply = self.send(type, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def do(self, type, /, **fields):
        """Run a command that must succeed, and return its events."""
        return self.outcome(type, **fields)["events"]

    def attempt(self, seat, command):
        """As `Table.attempt`: from the seat with this key, and a refusal is an outcome too."""
        fields = dict(command)
        reply = self.send(fields.pop("type"), token=self.room.links.token(seat), **fields)
        assert reply.status_code < 500, reply.text
        return reply

    def fetch(self, path, token=None, **query):
        """Read from the API, and return the reply whatever its status."""
        return self.site.http.get(f"{self.api}/{path}", params=query, headers=bearer(token or self.gm))

    def get(self, path, token=None, **query):
        reply = self.fetch(path, token, **query)
        assert reply.is_success, reply.text
        return reply.json()

    def view(self, token=None):
        return self.get("view", token)

    def live(self, token):
        return self.site.websocket(f"{self.api}/live", bearer(token))

    def door(self, token):
        """The path of a seat's pages."""
        role = "gm" if token == self.gm else f"watch/{token}" if token == self.spectator else "play"
        return f"{self.site.prefix}/c/{self.id}/{role}"

    def ask(self, token, method, path, headers=None, **more):
        """Any request under the seat's door, as its browser would send it."""
        headers = {**cookie(token), **(headers or {})}
        return self.site.http.request(method, f"{self.door(token)}/{path}", headers=headers, **more)

    def page(self, token, screen="table", subject=""):
        return self.ask(token, "GET", screen, params={"subject": subject})

    def socket(self, token, headers=None, *, way="", **query):
        """A page's socket. The query may name its `screen` and `subject`."""
        address = f"{self.door(token)}{way}/socket?{urlencode(query)}"
        return self.site.websocket(address, {**cookie(token), **(headers or {})})

    def add(self, key, *, side="party", equip=(), pack=(), hidden=False, **stats):
        traits = {"side": side, "equip": equip, "pack": pack, "hidden": hidden}
        self.do("add_character", key=key, name=key.title(), stats=stats, **traits)

    def answer(self, option, **fields):
        return self.do("answer", decision=self.view()["pending"]["id"], option=option, **fields)

    def join(self, name, character=None):
        """Seat a player, and return their token."""
        joining = {"invite": self.invite, "name": name, "character": character}
        return self.site.http.post("/api/v1/join", json=joining).raise_for_status().json()["token"]

    def player_link(self, token):
        return self.links["gm"].replace(f"gm/enter/{self.gm}", f"play/enter/{token}")

    def wait_for_tiles(self, picture):
        for _ in range(600):
            if self.get(f"map-pictures/{picture}")["ready"]:
                return
            time.sleep(0.05)
        raise AssertionError("the picture was never ready")

    def set_up_duel(self):
        """Ada, whose player's token is returned, stands beside an orc that has the first turn."""
        self.add("ada", equip=["sword"], melee=5)
        self.add("orc", side="foes", equip=["sword"], melee=5, initiative=20)
        self.do("start_fight", foes=["orc"], distance=0)
        return self.join("Anna", "ada")
