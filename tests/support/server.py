"""A real `waytable` process on loopback."""

import os
import re
import subprocess
import sys

import httpx
from websockets.sync.client import connect

from tests.support.campaign import Campaign


class Server:
    # Any subpath is already in `url`.
    prefix = ""
    program = "from app.cli import main; main()"
    # Which Python runs it, and in what folder.
    python, folder = sys.executable, None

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
                [self.python, "-c", self.program, *arguments],
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                env=self.env,
                cwd=self.folder,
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
        return Campaign.create(self, world=world, system=system, **fields)

    def websocket(self, path, headers):
        return connect(f"{self.url.replace('http', 'ws', 1)}{path}", additional_headers=headers, proxy=None)
