"""The socket: a state at once, and then one at each change."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from skipbo._runtime.subscription import Subscription
from skipbo._server import bodies, limits
from skipbo._server.errors import RequestError, bad_request, status_of
from skipbo._server.limits import client_of
from skipbo._server.site import Site, site_of
from skipbo._tables.errors import TableError

router = APIRouter()

_CLOSING_SECONDS = 5


@router.websocket("/api/tables/{code}/live")
async def live(socket: WebSocket, code: str) -> None:
    site, client = site_of(socket), client_of(socket.scope)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            async with AsyncExitStack() as stack:
                site.limits.requests.spend(client)
                stack.enter_context(site.limits.connection(client))
                hello = await _hello(socket)
                tokens = [token for token in (hello.token, *hello.more) if token is not None]
                with site.limits.finding_table(client, with_token=bool(tokens)):
                    states = await stack.enter_async_context(site.tables.follow(code, tokens))
                set_hidden = partial((await site.tables.open(code)).set_hidden, states)
                set_hidden(hello.hidden)
                await _relay(site, socket, states, set_hidden)
        except TableError as error:
            # Closing waits for what is unsent, and a reader that has stopped would make that for ever.
            with suppress(TimeoutError, RuntimeError):
                async with asyncio.timeout(_CLOSING_SECONDS):
                    await socket.close(4000 + status_of(error), error.code)


async def _hello(socket: WebSocket) -> bodies.Hello:
    try:
        async with asyncio.timeout(limits.FIRST_MESSAGE_SECONDS):
            return bodies.Hello.model_validate_json(await _receive(socket))
    except TimeoutError:
        raise _fell_behind() from None
    except ValidationError:
        raise bad_request("token", 'The first message must be {"token": …}') from None


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _relay(
    site: Site, socket: WebSocket, states: Subscription, set_hidden: Callable[[bool], None]
) -> None:
    async def send_states() -> None:
        # RuntimeError is Uvicorn's word for sending on a socket that it has just closed.
        with suppress(StopAsyncIteration, RuntimeError):
            # `async for` would keep each socket's last state, for the garbage collector to visit.
            while True:
                await socket.send_text(site.text_of(await anext(states)).decode())

    async def answer_pings() -> None:
        while True:
            ping = await _receive(socket)
            site.limits.requests.spend(client_of(socket.scope))
            with suppress(ValidationError):  # Any message at all asks for the state.
                set_hidden(bodies.Ping.model_validate_json(ping).hidden)
            states.repeat()

    tasks = [asyncio.create_task(work) for work in (send_states(), answer_pings(), states.ended.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    raise next((outcome for outcome in outcomes if isinstance(outcome, Exception)), _fell_behind())


def _fell_behind() -> RequestError:
    return RequestError(408, "reconnect", "This connection fell behind. Connect again.")
