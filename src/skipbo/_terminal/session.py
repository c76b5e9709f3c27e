"""All that a front end knows of a table, wherever that table is kept."""

from collections.abc import AsyncGenerator
from typing import Any, NamedTuple, Protocol

from skipbo._engine.moves import Move
from skipbo._tables.state import Log, State


class Hint(NamedTuple):
    moves: tuple[Move, ...]
    reason: str


class Session(Protocol):
    """One keyboard's seats at a table. Requests are for the seat of `state`, and refuse with a TableError."""

    seat_ids: frozenset[str]  # several in pass-and-play, none for a watcher
    remote: bool
    farewell: str  # how to come back to this game

    def states(self) -> AsyncGenerator[State | None]:
        """The state at once and at each change, and None whenever the connection is lost."""

    async def log(self) -> Log: ...

    async def record(self, deal: int) -> dict[str, Any]: ...

    async def start(self, state: State) -> State: ...

    async def move(self, state: State, move: str) -> State: ...

    async def undo(self, state: State, *, turn: bool = False) -> State: ...

    async def next_round(self, state: State) -> State: ...

    async def take_over(self, state: State) -> None:
        """Take this keyboard's seats back from the bots that stand in for them."""

    async def say(self, state: State, text: str) -> State: ...

    async def hint(self, state: State) -> Hint: ...


def token_of(state: State, tokens: dict[str, str]) -> str | None:
    """The token of the seat that a state is for, from tokens by seat id."""
    seat = None if state["seat"] is None else state["seats"][state["seat"]]
    return tokens.get(seat["id"]) if seat else None
