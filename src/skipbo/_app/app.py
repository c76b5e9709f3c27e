"""The application. The server, the terminal and the static site's worker all go through `App`."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from pydantic_core import to_json
from typing_extensions import TypedDict

from skipbo._app.call import Answer, Call
from skipbo._app.coach import Coach
from skipbo._app.hosting import Client, Hosting
from skipbo._app.limits import Limits
from skipbo._app.operations import OPERATIONS, Is
from skipbo._app.push.notifier import Notifier
from skipbo._app.reading import read_body, read_parameter
from skipbo._app.requests import Hello, Ping
from skipbo._runtime.jobs import BotRunner, Timing
from skipbo._runtime.subscription import Subscription
from skipbo._runtime.tables import Tables
from skipbo._store.database import Store
from skipbo._tables.errors import InvalidError, TableError


class Refusal(TypedDict):
    code: str
    message: str
    params: dict[str, Any]


def refusal(error: TableError) -> str:
    return json.dumps(Refusal(code=error.code, message=str(error), params=error.params))


@dataclass(frozen=True)
class Feed:
    """A table's states as JSON: at once, and at each change. It ends if its reader falls far behind."""

    states: Subscription
    _call: Call
    _set_hidden: Callable[[bool], None]

    def ping(self, message: bytes) -> None:
        """Any message at all asks for the state again."""
        with suppress(InvalidError):
            self._set_hidden(read_body(Ping, message).hidden)
        self.states.repeat()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str:
        return to_json(self._call.shown(await anext(self.states))).decode()


class App:
    """Use it in an `async with` block, which closes the store at its end. It refuses with a TableError."""

    def __init__(
        self, store: Store, bots: BotRunner, timing: Timing | None = None, hosting: Hosting | None = None
    ) -> None:
        self.hosting = hosting or Hosting()
        self.tables = Tables(store, bots, timing)
        self.coach = Coach(self.tables)
        self.limits = Limits(enabled=self.hosting.rate_limit)
        self._notifier = Notifier(self.tables, self.hosting)

    async def __aenter__(self) -> Self:
        await self.tables.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._notifier.close()
        await self.tables.__aexit__()

    async def call(self, name: str, client: Client, body: bytes = b"", **parameters: object) -> Answer:
        """Do one of the OPERATIONS. `parameters` are those of its route."""
        operation, call = OPERATIONS[name], self._call_by(client)
        counting: AbstractContextManager[None] = nullcontext()
        if operation.finds_a_table:
            with_token = Is.SEATED in operation.marks and client.token is not None
            counting = self.limits.finding_table(client.address, with_token=with_token)
        with counting:
            if Is.METERED in operation.marks:
                self.limits.coach.check(call.payer)
            if Is.KEYED in operation.marks:
                read_parameter("X-Player", client.key)
            if client.person and operation.marks & (Is.KEYED | Is.PERSONAL):
                read_parameter("X-Person", client.person)
            values = {key: read_parameter(key, value) for key, value in parameters.items()}
            if operation.request:
                values["body"] = read_body(operation.request, body)
            answer = await operation.handler(call, **values)
        return answer if isinstance(answer, Answer) else Answer(to_json(answer).decode())

    @asynccontextmanager
    async def follow(self, code: str, client: Client, hello: bytes) -> AsyncIterator[Feed]:
        """Be present in the seats of the tokens in `hello`, or watch."""
        wish: Hello = read_body(Hello, hello)
        tokens = [token for token in (wish.token, *wish.more) if token is not None]
        async with AsyncExitStack() as stack:
            with self.limits.finding_table(client.address, with_token=bool(tokens)):
                states = await stack.enter_async_context(self.tables.follow(code, tokens))
            set_hidden = partial((await self.tables.open(code)).set_hidden, states)
            set_hidden(wish.hidden)
            yield Feed(states, self._call_by(client), set_hidden)

    def _call_by(self, client: Client) -> Call:
        return Call(client, self.tables, self.coach, self._notifier, self.limits, self.hosting)
