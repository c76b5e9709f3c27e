"""Seats at a server's table, over the HTTP API."""

import asyncio
import json
import shlex
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from skipbo._tables.errors import TableError
from skipbo._tables.model.state import State
from skipbo._terminal.link import Link, player_key
from skipbo._terminal.session import Session
from skipbo._terminal.words import safe_text

_TIMEOUT = 15  # seconds, for an answer and for a sign of life on the socket
_FIRST_RETRY, _SLOWEST_RETRY = 0.2, 3.0
_FINAL_CLOSES = {
    4401: "This seat is no longer yours. The host can give it back.",
    4404: "This table no longer exists.",
    4422: "The server does not understand this version of skipbo.",
    4500: "This table's saved game is damaged.",
}


class RemoteSession(Session):
    remote = True

    def __init__(self, http: httpx.AsyncClient, link: Link) -> None:
        self._http = http
        self._link = link
        self.tokens = {}
        self.farewell = "You have stopped watching."

    async def sit_down(self, names: Sequence[str], folder: Path) -> None:
        """Take the link's own seat, or else one for each name. With every seat taken, only watch."""
        link = self._link
        if link.token:
            state = await self.request("GET", "", link.token)
            self.tokens[state["seats"][state["seat"]]["id"]] = link.token
            self.farewell = "Your seat is kept. Come back with the same link."
        else:
            player = player_key(folder, link.site, names[0])
            for number, name in enumerate(names):
                try:
                    held = await self.request("POST", "/join", name=name, player=player, guest=number > 0)
                except TableError as error:
                    if error.code == "table_full":
                        break
                    raise
                self.tokens[held["id"]] = held["token"]
                command = shlex.join(["skipbo", "play", "--join", link.invitation, *names[: number + 1]])
                self.farewell = f"Your seat is kept. Come back with: {command}"

    async def states(self) -> AsyncGenerator[State | None]:
        url = f"ws{self._link.api.removeprefix('http')}/live"
        pause = _FIRST_RETRY
        while True:
            try:
                async with connect(
                    url,
                    proxy=None if self._link.nearby else True,
                    ping_interval=_TIMEOUT,
                    ping_timeout=_TIMEOUT,
                    close_timeout=1,
                    max_queue=None,  # A reader that paused would miss the server's pings.
                ) as socket:
                    await socket.send(self.hello)
                    async for message in socket:
                        pause = _FIRST_RETRY
                        yield json.loads(message)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code in _FINAL_CLOSES:
                    raise TableError(closed.rcvd.reason, _FINAL_CLOSES[closed.rcvd.code]) from None
            except (OSError, EOFError, WebSocketException):
                pass
            yield None
            await asyncio.sleep(pause)
            pause = min(2 * pause, _SLOWEST_RETRY)

    async def request(self, method: str, path: str, token: str | None = None, **body: Any) -> Any:
        site = self._link.site
        try:
            answer = await self._http.request(
                method,
                self._link.api + path,
                content=json.dumps(body) if method == "POST" else None,
                headers={"Authorization": f"Bearer {token}"} if token else {},
            )
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = "its certificate is not trusted" if "CERTIFICATE" in str(error) else "it does not answer"
            raise TableError("unreachable", safe_text(f"Cannot reach {site}: {cause}.")) from None
        try:
            data = answer.json()
        except ValueError:
            data = None
        if isinstance(data, dict) and answer.is_success:
            return data
        if isinstance(data, dict) and {"code", "message"} <= data.keys():
            raise TableError(data["code"], safe_text(str(data["message"])))
        raise TableError("unreachable", f"No skipbo answers at {site} (HTTP {answer.status_code}).")


@asynccontextmanager
async def joined(link: Link, names: Sequence[str], folder: Path) -> AsyncIterator[Session]:
    headers = {"Content-Type": "application/json"}
    async with httpx.AsyncClient(timeout=_TIMEOUT, headers=headers, trust_env=not link.nearby) as http:
        session = RemoteSession(http, link)
        await session.sit_down(names, folder)
        yield session
