"""How fast one client may ask."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from skipbo._tables.errors import TableError, TokenError, TooFastError

CONNECTIONS = 200
COACH_SECONDS = 120
QR_COST = 20  # in requests
_CLIENTS_REMEMBERED = 100_000


class Allowance:
    """A token bucket for each client: `burst` at once, and then `per_second`."""

    def __init__(
        self,
        code: str,
        excess: str,
        burst: int,
        per_second: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.enabled = True
        self._code, self._excess = code, excess
        self._interval = 1 / per_second
        self._window = burst / per_second
        self._clock = clock
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def check(self, client: str, cost: int = 1) -> None:
        wait = self._full_at.get(client, -math.inf) + cost * self._interval - self._window - self._clock()
        if wait > 0:
            seconds = math.ceil(wait)
            raise TooFastError(self._code, f"{self._excess} Try again in {seconds} s.", retry_after=seconds)

    def spend(self, client: str, cost: int = 1) -> None:
        self.check(client, cost)
        self.charge(client, cost)

    def charge(self, client: str, cost: float) -> None:
        """For work that is done, so it may go into debt."""
        if not self.enabled:
            return
        self._full_at[client] = (
            max(self._full_at.pop(client, -math.inf), self._clock()) + cost * self._interval
        )
        if len(self._full_at) > _CLIENTS_REMEMBERED:
            self._full_at.popitem(last=False)


class Limits:
    """Counted by address, and sized for a household or a classroom that shares one."""

    def __init__(self, *, enabled: bool) -> None:
        self.requests = Allowance("too_fast", "Too many requests.", 2000, 100)
        self.tables = Allowance("too_many_tables", "Too many new tables.", 200, 200 / 3600)
        self.guesses = Allowance("too_many_guesses", "Too many wrong table codes.", 60, 1 / 10)
        self.chat = Allowance("too_fast", "Too many messages.", 20, 1)  # by seat
        self.coach = Allowance("too_fast", "Too much work for the coach.", COACH_SECONDS, 1 / 5)  # by person
        self.devices = Allowance("too_fast", "Too many changes to notifications.", 200, 200 / 3600)
        for allowance in (self.requests, self.tables, self.guesses, self.chat, self.coach, self.devices):
            allowance.enabled = enabled
        self._most_connections = CONNECTIONS if enabled else math.inf
        self._connections: Counter[str] = Counter()

    @contextmanager
    def connection(self, client: str) -> Iterator[None]:
        if self._connections[client] >= self._most_connections:
            raise TooFastError("too_many_connections", "Too many open pages.", retry_after=10)
        self._connections[client] += 1
        try:
            yield
        finally:
            self._connections[client] -= 1
            if not self._connections[client]:
                del self._connections[client]

    @contextmanager
    def finding_table(self, client: str, *, with_token: bool) -> Iterator[None]:
        """Count wrong codes. Past the limit a right one is refused too, unless a seat's token is sent."""
        if not with_token:
            self.guesses.check(client)
        try:
            yield
        except TableError as error:
            if error.code == "no_such_table":
                self.guesses.spend(client)
            elif isinstance(error, TokenError):
                self.guesses.check(client)
            raise
