"""Who is at a table: on a socket here or at another process, or making requests without one."""

import time
from collections.abc import Iterable

from skipbo._runtime.jobs import Timing
from skipbo._tables.model.state import Presence


class Attendance:
    """Seats go by their ids."""

    def __init__(self, timing: Timing, known_since: float) -> None:
        """Until `known_since`, anyone may have been here."""
        self.local = Presence()
        self.everywhere = Presence()
        self.elsewhere: dict[str, Presence] = {}  # by process
        self.called_at: dict[str, float] = {}  # for seats without a socket
        self._timing = timing
        self._known_since = known_since
        self._last_there: dict[str, float] = {}

    @property
    def callers(self) -> frozenset[str]:
        """The seats that have no socket, but made a request just now."""
        since = time.monotonic() - self._timing.nearby
        return frozenset(seat for seat, called in self.called_at.items() if called >= since)

    def recent(self, seats: Iterable[str]) -> frozenset[str]:
        """Those that are here or were lately."""
        since = time.monotonic() - self._timing.absence
        lately = (seat for seat in seats if self._last_there.get(seat, self._known_since) > since)
        return self.everywhere.seats.union(lately)

    def note_request(self, seat: str) -> bool:
        """True if the seat counted as away until now."""
        self._last_there[seat] = now = time.monotonic()
        if seat in self.everywhere.seats:
            return False
        last, self.called_at[seat] = self.called_at.get(seat), now
        return last is None or now - last > self._timing.nearby

    def count(self, local: Presence) -> None:
        others = self.elsewhere.values()
        self._last_there.update(dict.fromkeys(self.everywhere.seats, time.monotonic()))
        self.local = local
        self.everywhere = Presence(
            local.seats.union(*(other.seats for other in others)),
            local.watchers + sum(other.watchers for other in others),
            local.looking.union(*(other.looking for other in others)),
        )
        for seat in self.everywhere.seats:
            self.called_at.pop(seat, None)  # so that closing the socket means being away at once
