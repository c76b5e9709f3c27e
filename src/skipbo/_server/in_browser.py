"""The server of the static site. It runs under Pyodide, with ASGI events as the messages of a worker."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from starlette.types import Message, Scope

from skipbo._server.app import make_app
from skipbo._server.settings import Settings
from skipbo._server.site import Site
from skipbo._store.database import Store

_QUIET_SECONDS = 0.3


class Server:
    def __init__(
        self, folder: str, build: str, post: Callable[[int, Message], None], progress: Callable[[float], None]
    ) -> None:
        settings = Settings(host="localhost", port=80, data=Path(folder), rate_limit=False)
        # The worker copies the database's file after each commit, so all of it must be in that file.
        self._app = make_app(settings, Store.in_folder(settings.data, journal="MEMORY"))
        site: Site = self._app.state.site
        site.assets.build, site.coaching.between_steps = build, self._give_way
        self._post, self._progress, self._last_event = post, progress, 0.0
        self._inboxes: dict[int, asyncio.Queue[Message]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self.receive(0, {"type": "lifespan.startup"}, {"type": "lifespan"})

    def receive(self, call: int, event: Message, scope: Scope | None = None) -> None:
        """The first event of a request or a socket comes with its scope."""
        self._last_event = time.monotonic()
        if scope:
            self._inboxes[call] = asyncio.Queue()
            task = asyncio.create_task(self._serve(call, scope))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        if call in self._inboxes:
            self._inboxes[call].put_nowait(event)

    async def _give_way(self, share: float) -> None:
        """A move takes many turns of the loop, and a review would put one of its steps before each."""
        self._progress(share)
        await asyncio.sleep(0)
        while time.monotonic() < self._last_event + _QUIET_SECONDS:  # noqa: ASYNC110
            await asyncio.sleep(_QUIET_SECONDS / 3)

    async def _serve(self, call: int, scope: Scope) -> None:
        async def send(event: Message) -> None:
            self._last_event = time.monotonic()
            self._post(call, event)

        headers = [("host", "localhost"), *scope.get("headers", ())]
        scope["headers"] = [(name.encode(), value.encode()) for name, value in headers]
        scope["query_string"] = scope.get("query_string", "").encode()
        try:
            await self._app(scope, self._inboxes[call].get, send)
        finally:
            del self._inboxes[call]
