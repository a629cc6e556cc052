"""Importing this does the slow work of a server's start and first requests, for its forks to inherit."""

import gc
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

import app.cli.serve  # noqa: F401
from app.main import create_app
from app.play.founding import found_world
from app.settings import Settings
from app.systems import SYSTEMS
from app.web.outlines import outline

with TemporaryDirectory() as data, TestClient(create_app(Settings(data=Path(data)))) as http:
    # Routes are prepared when they are first tried, and this tries them all.
    http.get("/nowhere")
    renderer = http.app.state.renderer
for template in renderer.names:
    outline(template)
    renderer.template(template, "en")
for system in SYSTEMS.values():
    found_world(system, "demo")
    found_world(system, "blank")
gc.freeze()
