"""Runs a table's jobs when they are due, one at a time."""

import asyncio
import time
from collections.abc import Callable, Iterable

from skipbo._runtime.jobs import Job


class Scheduler:
    def __init__(
        self, listed: Callable[[], Iterable[Job]], start: Callable[[Job], None], clock: Callable[[], float]
    ) -> None:
        """After `start`, no other job starts until `finished` is called."""
        self.listed_since: dict[tuple[object, ...], float] = {}
        self.lag = 0.0  # added to every job's time
        self._listed, self._start, self._clock = listed, start, clock
        self._not_before = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        self._working = False

    def plan(self) -> None:
        """Call this whenever the jobs may have changed."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if upcoming := self._next():
            wait = max(upcoming[0], self._not_before) - time.monotonic()
            self._alarm = asyncio.get_running_loop().call_later(max(0.0, wait), self._wake)

    def finished(self, pause: float) -> None:
        self._working, self._not_before = False, time.monotonic() + pause
        self.plan()

    def _next(self) -> tuple[float, Job] | None:
        now, jobs = time.monotonic(), list(self._listed())
        self.listed_since = since = {job.key: self.listed_since.get(job.key, now) for job in jobs}
        epoch = now - self._clock()
        times = [(max(since[job.key] + job.delay, epoch + job.not_before) + self.lag, job) for job in jobs]
        return min(times, key=lambda item: item[0], default=None)

    def _wake(self) -> None:
        if self._working:
            return
        upcoming = self._next()
        if upcoming and upcoming[0] <= time.monotonic():
            self._working = True
            self._start(upcoming[1])
        else:
            self.plan()
