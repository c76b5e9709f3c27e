"""Puts the routes and their guard together."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from skipbo import __version__
from skipbo._app.coaching import Coaching
from skipbo._bots.runner import Bots
from skipbo._runtime.jobs import Timing
from skipbo._runtime.tables import Tables
from skipbo._server.assets import Assets
from skipbo._server.errors import RESPONSES, handle_errors
from skipbo._server.guard import Guard
from skipbo._server.limits import Limits
from skipbo._server.push.notifier import Notifier
from skipbo._server.routes import (
    coach,
    device,
    health,
    history,
    home,
    live,
    pages,
    people,
    push,
    seats,
    table,
)
from skipbo._server.settings import Settings
from skipbo._server.shortcut import MoveShortcut
from skipbo._server.site import Site
from skipbo._store.database import Store
from skipbo._threads import has_threads

ROUTERS = (
    table.router,
    seats.router,
    live.router,
    home.router,
    coach.table_router,
    coach.router,
    history.router,
    people.router,
    device.router,
    push.table_router,
    push.router,
    health.router,
    pages.router,
)

_SECONDS_PER_DAY = 24 * 3600


def make_app(settings: Settings, store: Store) -> FastAPI:
    kept = None if settings.keep_days is None else settings.keep_days * _SECONDS_PER_DAY
    tables = Tables(store, Bots(), Timing(played=kept))
    limits, assets = Limits(enabled=settings.rate_limit), Assets()
    site = Site(settings, tables, limits, assets, Coaching(tables), Notifier(tables, settings, assets))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with site.tables:
            yield
            await site.notifier.close()

    app = FastAPI(
        title="skipbo",
        version=__version__,
        lifespan=lifespan,
        openapi_url=None,  # routes/home.py has it. FastAPI's own pages load scripts from other hosts.
        redirect_slashes=False,  # Its redirects would drop a proxy's sub-path.
        responses=RESPONSES,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.site = site
    handle_errors(app)
    for router in ROUTERS:
        app.include_router(router)
    large = 128 * 1024 if has_threads() else sys.maxsize
    app.add_middleware(GZipMiddleware, minimum_size=150, compresslevel=6, thread_minimum_size=large)
    app.add_middleware(MoveShortcut)  # Its answers are not compressed: they are many, and small already.
    app.add_middleware(Guard, settings=settings, limits=site.limits)
    if settings.metrics:
        from skipbo._server.metrics import add_metrics

        add_metrics(app, site.tables)
    return app
