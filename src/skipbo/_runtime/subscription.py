"""One client's stream of states."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Self

from skipbo._tables.model.state import Snapshot, State
from skipbo._tables.model.table import Table

BACKLOG = 256


class Subscription:
    """Iterate over it for a state at each change. It ends when the reader falls too far behind."""

    def __init__(
        self, token_digests: Sequence[str], tokens: Mapping[str, str], current: Callable[[], Snapshot]
    ) -> None:
        """`tokens` are the table's, and are kept up to date by it."""
        self._current, self._tokens = current, tokens
        self._token_digests = token_digests
        self._shown = next(iter(token_digests), None)
        self._snapshots: deque[Snapshot] = deque()
        self._arrived = asyncio.Event()
        self.ended = asyncio.Event()
        self.hidden = False  # its page is behind another, or the screen is off

    def seats_at(self, table: Table) -> dict[str, int]:
        """The seats that this client holds, by the digests of their tokens."""
        seats = {digest: table.setup.seat_of(self._tokens.get(digest)) for digest in self._token_digests}
        return {digest: seat for digest, seat in seats.items() if seat is not None}

    def put(self, snapshot: Snapshot) -> None:
        """Never waits, so a slow reader holds nobody up."""
        if len(self._snapshots) >= BACKLOG:
            self.end()
        if not self.ended.is_set():
            self._snapshots.append(snapshot)
            self._arrived.set()

    def repeat(self) -> None:
        """Queue the current state, although nothing has changed."""
        self.put(self._current())

    def end(self) -> None:
        self._snapshots.clear()
        self.ended.set()
        self._arrived.set()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> State:
        while not self._snapshots:
            if self.ended.is_set():
                raise StopAsyncIteration
            self._arrived.clear()
            await self._arrived.wait()
        snapshot = self._snapshots.popleft()
        held = self.seats_at(snapshot.table)
        if len(self._token_digests) == 1:
            return snapshot.state_for(held.get(self._token_digests[0]))
        return {**snapshot.state_for(self._seat_to_show(snapshot.table, held)), "held": sorted(held.values())}

    def _seat_to_show(self, table: Table, held: dict[str, int]) -> int | None:
        held = {digest: seat for digest, seat in held.items() if not table.setup.seat(seat).left} or held
        for digest, seat in held.items():
            if self._shown not in held or (seat == table.turn and not table.setup.seat(seat).stand_in):
                self._shown = digest
        return held.get(self._shown or "")
