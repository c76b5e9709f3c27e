"""Runs a server until it is told to stop."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib.util import find_spec

import uvicorn

from skipbo._server import limits, network
from skipbo._server.app import make_app
from skipbo._server.logs import start_logging
from skipbo._server.settings import Settings
from skipbo._server.tunnel import Tunnel, open_tunnel
from skipbo._store.database import Store
from skipbo._store.folder import claim

logger = logging.getLogger(__name__)

_LOOPBACK = ("127.0.0.1", "::1")


def run(settings: Settings, ready: Callable[[Settings], None]) -> None:
    """Calls `ready`, with the port filled in, once it answers. Raises StartError or StoreError."""
    start_logging(as_json=settings.json_logs)
    with ExitStack() as stack:
        note = None if settings.database else stack.enter_context(claim(settings.data))
        listener = stack.enter_context(network.listen(settings.host, settings.port))
        settings = replace(settings, port=listener.getsockname()[1])
        if note:
            note(network.own_address(settings))
        tunnel = None
        if settings.share:
            tunnel = stack.enter_context(open_tunnel(network.own_address(settings)))
            settings = replace(settings, public_url=tunnel.address)
        store = Store.at_url(settings.database) if settings.database else Store.in_folder(settings.data)
        _allow_many_sockets()
        server = _Server(_config(settings, store), lambda: ready(settings), tunnel)
        # Uvicorn stops on these, and then raises them again. Ignoring that makes it a clean exit.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
        server.run([listener])
        if tunnel and not server.should_exit:
            raise tunnel.failure("stopped, so the link is dead. Your games are saved")
    logger.info("Stopped")


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, ready: Callable[[], None], tunnel: Tunnel | None) -> None:
        super().__init__(config)
        self._ready = ready
        self._tunnel = tunnel

    async def on_tick(self, counter: int) -> bool:
        """True to stop. Without its tunnel, the server would go on handing out a dead link."""
        return await super().on_tick(counter) or bool(self._tunnel and self._tunnel.has_stopped())

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # A full collection pauses every table for as long as it takes to visit every connection's objects.
        # Python's defaults start one every few seconds under load.
        gc.freeze()
        gc.set_threshold(10_000, 5, 200)
        sys.setswitchinterval(0.001)  # or each busy thread would make the loop wait 5 ms at every call
        self._ready()


def _config(settings: Settings, store: Store) -> uvicorn.Config:
    config = uvicorn.Config(
        make_app(settings, store),
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_ping_interval=limits.PING_SECONDS,
        ws_ping_timeout=limits.PING_SECONDS,
        ws_per_message_deflate=False,  # It costs more memory than the rest of a connection.
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=list(settings.trusted_proxies or _LOOPBACK),
        timeout_keep_alive=limits.IDLE_SECONDS,
        timeout_graceful_shutdown=5,
        h11_max_incomplete_event_size=limits.HEAD_BYTES,
    )
    if store.shared and sys.platform == "win32":
        config.loop = "asyncio:SelectorEventLoop"  # Psycopg cannot listen on the default loop there.
    if find_spec("httptools"):  # It has no wheels for some platforms.
        from skipbo._server.deadlines import Deadlines

        config.http = Deadlines
    return config


def _allow_many_sockets() -> None:
    """The usual soft limit on open files, 1024 or 256, is a few hundred players."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
