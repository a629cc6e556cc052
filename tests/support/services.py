"""A scratch PostgreSQL and a scratch Redis on loopback, started by the tests that ask for them."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
from redis import Redis as RedisClient
from redis import RedisError

from tests.support.programs import need

STARTING_SECONDS = 90


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Service:
    """It can be stopped, and started again on the same port."""

    def __init__(self, name):
        # Not under pytest's own folder, which no other user may enter.
        self.folder = Path(tempfile.mkdtemp(prefix=f"waytable-{name}-"))
        self.port = free_port()
        self.process = None
        self.as_user = {}

    def give_up_root(self):
        """For a program that refuses to run as root. Call it once the folder has its files."""
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            import pwd

            nobody = pwd.getpwnam("nobody")
            self.as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.folder, *self.folder.iterdir()):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self):
        log = self.folder / "log.txt"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.as_user
            )
        deadline = time.monotonic() + STARTING_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                pytest.fail(log.read_text(encoding="utf-8", errors="replace"))
            time.sleep(0.05)

    def stop(self):
        if self.process:
            # They all take this to mean: drop your clients and go.
            self.process.send_signal(signal.SIGINT)
            self.process.wait()
            self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    def __init__(self):
        self.program = Path(need("postgres"))
        super().__init__("postgres")
        self.password = secrets.token_hex(12)
        (self.folder / "password").write_text(self.password, encoding="utf-8")
        self.give_up_root()
        options = "-D data -U waytable -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync"
        initdb = [self.program.with_name("initdb"), *options.split()]
        made = subprocess.run(initdb, cwd=self.folder, capture_output=True, text=True, **self.as_user)
        assert made.returncode == 0, made.stderr

    def command(self):
        # -F: it never syncs, which would make stopping it take many seconds.
        return [self.program, "-F", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def url(self, database="postgres"):
        return f"postgresql://waytable:{self.password}@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, options=""):
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)


class PgBouncer(Service):
    """In transaction mode, where each transaction may get another of two connections."""

    def __init__(self, postgres):
        self.program = need("pgbouncer")
        super().__init__("pgbouncer")
        (self.folder / "users").write_text(f'"waytable" "{postgres.password}"\n', encoding="utf-8")
        lines = [
            *("[databases]", f"* = host=127.0.0.1 port={postgres.port}", "[pgbouncer]"),
            *("listen_addr = 127.0.0.1", f"listen_port = {self.port}", "unix_socket_dir ="),
            *("auth_type = scram-sha-256", "auth_file = users", "pool_mode = transaction"),
            *("default_pool_size = 2", "server_round_robin = 1"),
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join([*lines, ""]), encoding="utf-8")
        self.give_up_root()

    def command(self):
        return [self.program, "pgbouncer.ini"]


class Redis(Service):
    def __init__(self):
        self.program = need("redis")
        super().__init__("redis")
        self.url = f"redis://127.0.0.1:{self.port}"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with RedisClient.from_url(self.url, retry=None) as client:
                return client.ping()
        except RedisError:
            return False


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as service:
        yield service


@pytest.fixture
def postgres_url(postgres):
    """An empty database of this test's own."""
    return postgres.new_database()


@pytest.fixture
def redis():
    with Redis() as service:
        yield service
