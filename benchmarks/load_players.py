"""The load generator: pairs of players, each with a socket and a kept-alive HTTP connection, like a page."""

import asyncio
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from pydantic_core import from_json, to_json
from websockets.asyncio.client import ClientConnection, connect

State = dict[str, Any]


@dataclass
class Tally:
    """Seconds from sending each move to its arrival on the other player's socket."""

    counting_from: float = 0
    delays: list[float] = field(default_factory=list)


class Player:
    """Writes HTTP by hand, since a client library would cost more than the server does."""

    _reader: asyncio.StreamReader
    _writer: asyncio.StreamWriter
    _socket: ClientConnection

    def __init__(self, site: str, code: str, token: str) -> None:
        self._url = urlsplit(f"{site}/api/tables/{code}")
        self._token = token
        self.state: State = {}

    async def connect(self) -> None:
        self._reader, self._writer = await asyncio.open_connection(self._url.hostname, self._url.port)
        address = f"ws://{self._url.netloc}{self._url.path}/live"
        self._socket = await connect(address, proxy=None, ping_interval=None, open_timeout=60)
        await self._socket.send(to_json({"token": self._token}), text=True)
        self.state = from_json(await self._socket.recv(decode=False))

    def close(self) -> None:
        self._writer.close()
        self._socket.transport.abort()

    def send(self, path: str, body: State) -> None:
        content = to_json(body)
        head = (
            f"POST {self._url.path}{path} HTTP/1.1\r\nHost: {self._url.netloc}\r\n"
            f"Authorization: Bearer {self._token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        self._writer.write(head.encode() + content)

    async def read_answer(self) -> None:
        head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        body = await self._reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        if not head.startswith(b"http/1.1 200"):
            raise RuntimeError(f"The server refused: {body.decode()}")

    async def see(self, version: int) -> None:
        while self.state["version"] < version:
            self.state = from_json(await self._socket.recv(decode=False))


async def play(pair: Sequence[Player], rng: random.Random, until: float, tally: Tally) -> None:
    """One move a second. A table that falls behind moves again at once, so a slow server gets no rest."""
    due = time.perf_counter() + rng.random()
    while max(due, time.perf_counter()) < until:
        await asyncio.sleep(due - time.perf_counter())
        due += 1
        state = pair[0].state
        version, turn = state["version"], 0 if state["result"] else state["view"]["turn"]
        mover, other = pair[turn], pair[1 - turn]
        sent = time.perf_counter()
        if state["result"]:
            mover.send("/next", {"now": True})
        else:
            mover.send("/moves", {"version": version, "move": _pick(mover.state["view"]["legal"], rng)})
        await other.see(version + 1)
        if sent >= tally.counting_from:
            tally.delays.append(time.perf_counter() - sent)
        await mover.read_answer()
        await mover.see(version + 1)


def _pick(legal: list[str], rng: random.Random) -> str:
    from_stock = [move for move in legal if move.startswith("S")]
    return rng.choice(from_stock or [move for move in legal if "-B" in move] or legal)
