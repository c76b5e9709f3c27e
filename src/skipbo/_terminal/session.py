"""All that a front end knows of a table, wherever that table is kept."""

import json
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator
from pathlib import Path
from typing import Any, NamedTuple

from skipbo._engine.moves import Move
from skipbo._tables.errors import TableError
from skipbo._tables.model import keys
from skipbo._tables.model.state import State
from skipbo._terminal.words import safe_text


class Hint(NamedTuple):
    moves: tuple[Move, ...]
    reason: str


class Session(ABC):
    """One keyboard's seats at a table. Requests are for the seat of `state`, and refuse with a TableError."""

    tokens: dict[str, str]  # by seat id: several in pass-and-play, none for a watcher
    remote: bool
    farewell: str  # how to come back to this game

    @abstractmethod
    def states(self) -> AsyncGenerator[State | None]:
        """The state at once and at each change, and None whenever the connection is lost."""

    @abstractmethod
    async def request(self, method: str, path: str, token: str | None = None, **body: Any) -> Any:
        """Ask for the operation whose route is this path under `/api/tables/{code}`."""

    @property
    def hello(self) -> str:
        first, *more = self.tokens.values() or [None]
        return json.dumps({"token": first, "more": more})

    async def act(self, state: State, action: str, **body: Any) -> Any:
        seat = None if state["seat"] is None else state["seats"][state["seat"]]
        token = self.tokens.get(seat["id"]) if seat else None
        for other in self.tokens.values() if action == "next" else ():  # Everyone at this keyboard is ready.
            if other != token:
                await self.request("POST", f"/{action}", other, **body)
        return await self.request("POST", f"/{action}", token, **body)

    async def hint(self, state: State) -> Hint:
        hint = await self.act(state, "hint")
        reason = " ".join(safe_text(reason["text"]) for reason in hint["reasons"])
        return Hint(tuple(map(Move, hint["line"])), reason)

    async def stop(self, state: State) -> Any:
        """Count the round now. At a shared keyboard the host need not be the one to move."""
        host = None if state["host"] is None else state["seats"][state["host"]]
        seat = state["host"] if host and host["id"] in self.tokens else state["seat"]
        return await self.act({**state, "seat": seat}, "stop", deal=state["deal"])

    async def take_over(self, state: State) -> None:
        """Take this keyboard's seats back from the bots that stand in for them at a server's table."""
        for number, seat in enumerate(state["seats"]):
            if seat and seat["stand_in"] and (token := self.tokens.get(seat["id"])):
                await self.request("POST", f"/seats/{number}/stand-in", token, on=False)

    async def save_record(self, state: State) -> str:
        """Write the last finished round into the current folder, and say so."""
        if not state["sheet"]:
            raise TableError("round_not_over", "A round has a record once it is over.")
        deal = int(state["sheet"][-1]["deal"])
        path = Path(f"skipbo-{keys.read_code(state['code'])}-{deal}.json")
        record = await self.request("GET", f"/records/{deal}")
        try:
            path.write_text(json.dumps(record))  # noqa: ASYNC240 (a few kilobytes)
        except OSError as error:
            raise TableError("cannot_save", f"Cannot write {path}: {error.strerror}.") from None
        return f"Saved. See it with: skipbo replay {path}"
