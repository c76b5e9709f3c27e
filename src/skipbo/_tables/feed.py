"""One client's stream of states."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Self

from skipbo._tables.state import Moment, State
from skipbo._tables.table import Table

BACKLOG = 256


class Feed:
    """Iterate over it for a state at each change. It ends when the reader falls too far behind."""

    def __init__(self, token_digests: Sequence[str], present_moment: Callable[[], Moment]) -> None:
        self._present_moment = present_moment
        self._token_digests = token_digests
        self._shown = next(iter(token_digests), None)
        self._moments: deque[Moment] = deque()
        self._arrived = asyncio.Event()
        self.ended = asyncio.Event()

    def seats_at(self, table: Table) -> dict[str, int]:
        """The seats that this client holds, by the digests of their tokens."""
        seats = {digest: table.setup.holder_of(digest) for digest in self._token_digests}
        return {digest: seat for digest, seat in seats.items() if seat is not None}

    def put(self, moment: Moment) -> None:
        """Never waits, so a slow reader holds nobody up."""
        if len(self._moments) >= BACKLOG:
            self.end()
        if not self.ended.is_set():
            self._moments.append(moment)
            self._arrived.set()

    def repeat(self) -> None:
        """Queue the current state, although nothing has changed."""
        self.put(self._present_moment())

    def end(self) -> None:
        self._moments.clear()
        self.ended.set()
        self._arrived.set()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> State:
        while not self._moments:
            if self.ended.is_set():
                raise StopAsyncIteration
            self._arrived.clear()
            await self._arrived.wait()
        moment = self._moments.popleft()
        return moment.state_for(self._seat_to_show(moment.table))

    def _seat_to_show(self, table: Table) -> int | None:
        held = self.seats_at(table)
        held = {digest: seat for digest, seat in held.items() if not table.setup.seat(seat).left} or held
        for digest, seat in held.items():
            if self._shown not in held or (seat == table.turn and not table.setup.seat(seat).stand_in):
                self._shown = digest
        return held.get(self._shown or "")
