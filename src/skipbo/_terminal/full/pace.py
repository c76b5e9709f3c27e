"""Bots answer at once, so their moves are spaced out here to be followed."""

import asyncio
import time
from contextlib import suppress

_SECONDS = {"slow": 1.5, "normal": 0.8, "fast": 0.3, "instant": 0.0}
_LONG_BACKLOG = 20  # Beyond this many moves, each is shown more briefly.


class Pace:
    def __init__(self, speed: str) -> None:
        self._speed = speed
        self._shown_at = 0.0
        self._skipping = asyncio.Event()

    def change(self, by: int) -> str:
        speeds = list(_SECONDS)
        self._speed = speeds[max(0, min(speeds.index(self._speed) + by, len(speeds) - 1))]
        return self._speed

    def skip(self) -> None:
        """Stop waiting, until `resume`."""
        self._skipping.set()

    def resume(self) -> None:
        self._skipping.clear()

    def note_move(self) -> None:
        self._shown_at = time.monotonic()

    async def wait(self, backlog: int) -> None:
        """Until the last move has been on show for long enough."""
        seconds = _SECONDS[self._speed] * _LONG_BACKLOG / max(backlog, _LONG_BACKLOG)
        if (left := self._shown_at + seconds - time.monotonic()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._skipping.wait(), left)
