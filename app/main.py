"""Putting the server together. Nothing is built at import."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.middleware.gzip import GZipMiddleware

from app.play.lobby import Lobby
from app.settings import Settings
from app.web.errors import handle_errors
from app.web.guards import Forwarded, Guards
from app.web.logs import RequestLog
from app.web.rendering import Renderer
from app.web.routing import all_routes
from app.web.statics import Statics


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    # Or the first large reply would stop the loop to load the threads that compress it.
    await run_in_threadpool(int)
    async with app.state.lobby.open(), all_routes().lifespan_context(app):
        yield


def create_app(settings: Settings) -> FastAPI:
    lobby = Lobby(settings)

    # FastAPI's own pages of documentation load scripts from a CDN, so only the schema is offered.
    app = FastAPI(
        title="Waytable",
        lifespan=_running,
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        # Traces hold addresses, and so tokens. No variable meant for another program may send them out.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.lobby = lobby
    app.state.upload_queues = defaultdict(asyncio.Lock)
    app.state.statics = statics = Statics()
    app.state.renderer = Renderer(settings.prefix, statics.version)
    app.router.routes += all_routes().routes
    handle_errors(app)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=6)
    app.add_middleware(Guards, settings=settings)
    app.add_middleware(RequestLog)
    app.add_middleware(Forwarded, trusted_hosts=settings.trusted_proxies)
    return app
