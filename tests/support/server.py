"""A real `waytable` process on loopback, and a campaign driven through its API."""

import os
import re
import subprocess
import sys

import httpx


class Server:
    def __init__(self, data, *options, port=0, env=None):
        self.data = data
        self.options = options
        self.port = port
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("WAYTABLE_")}
        self.env = {**inherited, **(env or {})}
        self.process = None

    def start(self):
        """On the same port as last time, so that open browsers find it again."""
        arguments = ["--data", str(self.data), "--port", str(self.port), "--no-browser", *self.options]
        self.data.mkdir(parents=True, exist_ok=True)
        self.errors = self.data.with_name(f"{self.data.name}-errors-{id(self)}.txt")
        printed = self._launch(arguments)
        found = next(filter(None, (re.search(r"(http\S+)/login/(\S+)", line) for line in printed)), None)
        assert found, self.errors.read_text(encoding="utf-8")
        self.login_link, self.url, self.owner_token = found[0], found[1], found[2]
        self.port = self.port or httpx.URL(self.url).port
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        return self

    def _launch(self, arguments):
        with self.errors.open("a", encoding="utf-8") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-c", "from app.cli import main; main()", *arguments],
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                env=self.env,
            )
        return self.process.stdout

    def _reap(self):
        self.process.wait()
        self.process.stdout.close()

    def kill(self):
        self.process.kill()
        self._reap()
        self.http.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in (errors := self.errors.read_text(encoding="utf-8")), errors

    def campaign(self, world="blank", system="d12", **fields):
        return Campaign(self, world=world, system=system, **fields)


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Campaign:
    """`site` is a `Server`, or anything else with its `http` and `owner_token`."""

    def __init__(self, site, **fields):
        self.site = site
        made = site.http.post("/api/v1/campaigns", json=fields, headers=bearer(site.owner_token))
        assert made.is_success, made.text
        made = made.json()
        self.id, self.links, self.invite = made["id"], made["links"], made["invite"]
        self.gm, self.spectator = made["gm_token"], made["spectator_token"]
        self.api = f"/api/v1/campaigns/{self.id}"

    def send(self, type, /, *, token=None, **fields):
        command = {"type": type, **fields}
        return self.site.http.post(f"{self.api}/commands", json=command, headers=bearer(token or self.gm))

    def do(self, type, /, **fields):
        """Run a command that must succeed, and return its events."""
        reply = self.send(type, **fields)
        assert reply.is_success, reply.text
        return reply.json()["events"]

    def get(self, path, token=None, **query):
        reply = self.site.http.get(f"{self.api}/{path}", params=query, headers=bearer(token or self.gm))
        assert reply.is_success, reply.text
        return reply.json()

    def view(self, token=None):
        return self.get("view", token)

    def add(self, key, *, side="party", equip=(), pack=(), hidden=False, **stats):
        traits = {"side": side, "equip": equip, "pack": pack, "hidden": hidden}
        self.do("add_character", key=key, name=key.title(), stats=stats, **traits)

    def answer(self, option, **fields):
        return self.do("answer", decision=self.view()["pending"]["id"], option=option, **fields)

    def join(self, name, character=None):
        """Seat a player, and return their token."""
        joining = {"invite": self.invite, "name": name, "character": character}
        return self.site.http.post("/api/v1/join", json=joining).json()["token"]

    def player_link(self, token):
        return self.links["gm"].replace(f"gm/enter/{self.gm}", f"play/enter/{token}")
