"""What a handler is given, and what it may give back in place of a value."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from skipbo._app.coach import Coach
from skipbo._app.hosting import Client, Hosting
from skipbo._app.limits import Limits
from skipbo._app.push.notifier import Notifier
from skipbo._app.work_queue import Account
from skipbo._runtime.tables import Tables
from skipbo._store.database import Transaction
from skipbo._tables.model.keys import Caller
from skipbo._tables.model.state import State

P = ParamSpec("P")
T = TypeVar("T")

JSON, SVG = "application/json", "image/svg+xml"


class Answer(NamedTuple):
    text: str | AsyncIterator[str]  # a long one comes in pieces
    file_name: str | None = None  # if it is for saving
    media_type: str = JSON

    async def whole(self) -> str:
        return self.text if isinstance(self.text, str) else "".join([piece async for piece in self.text])


class StateAnswer(State):
    build: str


@dataclass
class Call:
    client: Client
    tables: Tables
    coach: Coach
    notifier: Notifier
    limits: Limits
    hosting: Hosting

    @property
    def caller(self) -> Caller:
        """For an operation that needs a player key."""
        assert self.client.key
        return Caller(self.client.key, self.client.person)

    @cached_property
    def payer(self) -> str:
        return f"{self.client.address} {hash(self.client.key or self.client.token)}"

    @cached_property
    def account(self) -> Account:
        """Whoever asks the coach or the history pays afterwards, with the time that it took."""
        return Account(self.client.address, self.payer, partial(self.limits.coach.charge, self.payer))

    def shown(self, state: State) -> StateAnswer:
        return {**state, "build": self.hosting.build}

    async def read(
        self, query: Callable[Concatenate[Transaction, P], T], *args: P.args, **more: P.kwargs
    ) -> T:
        return await self._paid(self.tables.gateway.read(query, *args, **more))

    async def write(
        self, query: Callable[Concatenate[Transaction, P], T], *args: P.args, **more: P.kwargs
    ) -> T:
        return await self._paid(self.tables.gateway.write(query, *args, **more))

    async def _paid(self, work: Awaitable[T]) -> T:
        began = time.perf_counter()
        try:
            return await work
        finally:
            self.account.charge(time.perf_counter() - began)
