"""The socket: a state at once, and then one at each change."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from skipbo._app.app import App, Feed
from skipbo._server import limits
from skipbo._server.errors import HttpError
from skipbo._server.routes import client_of
from skipbo._tables.errors import TableError

_CLOSING_SECONDS = 5


def route(app: App) -> WebSocketRoute:
    return WebSocketRoute("/api/tables/{code}/live", partial(_live, app), name="live")


async def _live(app: App, socket: WebSocket) -> None:
    client = client_of(socket)

    async def receive() -> bytes:
        message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        app.limits.requests.spend(client.address)
        return (message.get("text") or "").encode() or message.get("bytes") or b""

    async def answer_pings(feed: Feed) -> None:
        while True:
            feed.ping(await receive())

    async def send_states(feed: Feed) -> None:
        with suppress(RuntimeError):  # Uvicorn's word for sending on a socket that it has just closed
            async for state in feed:
                await socket.send_text(state)

    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            app.limits.requests.spend(client.address)
            with app.limits.connection(client.address), suppress(TimeoutError):
                hello = await asyncio.wait_for(receive(), limits.FIRST_MESSAGE_SECONDS)
                async with app.follow(socket.path_params["code"], client, hello) as feed:
                    await _until_one_ends(send_states(feed), answer_pings(feed), feed.states.ended.wait())
            raise HttpError(408, "reconnect", "This connection fell behind. Connect again.")
        except TableError as error:
            # Closing waits for what is unsent, and a reader that has stopped would make that for ever.
            with suppress(TimeoutError, RuntimeError):
                async with asyncio.timeout(_CLOSING_SECONDS):
                    await socket.close(4000 + error.status, error.code)


async def _until_one_ends(*work: Coroutine[Any, Any, object]) -> None:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
