"""A real `waytable` process that is forked from a warm one. A cold start takes seconds."""

import multiprocessing
import os
import sys

from app.cli import main
from tests.support.server import Server

if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(["tests.support.warm.loaded"])
else:
    PROCESSES = multiprocessing.get_context("spawn")


def _serve(arguments, env, out, errors, before_serving):
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["waytable", *arguments]
    for path, stream in ((out, sys.stdout), (errors, sys.stderr)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
    if before_serving:
        before_serving()
    main()


class WarmServer(Server):
    # A function to call in the new process.
    before_serving = None

    def _launch(self, arguments):
        out = self.errors.with_suffix(".out")
        out.write_text("")
        work = (arguments, self.env, out, self.errors, self.before_serving)
        self.process = PROCESSES.Process(target=_serve, args=work)
        self.process.start()
        while self.process.is_alive() and "Data folder" not in out.read_text(encoding="utf-8"):
            self.process.join(0.02)
        return out.read_text(encoding="utf-8").splitlines()

    def _reap(self):
        self.process.join()
