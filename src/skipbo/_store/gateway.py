"""The store, for code on the event loop: threads do the waiting, and appends share their commits."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError, OperationalError, SQLAlchemyError

from skipbo._store import log
from skipbo._store.database import Store, cause
from skipbo._store.log import Change
from skipbo._store.schema import tables
from skipbo._store.watchdog import Watchdog
from skipbo._tables.errors import UnavailableError
from skipbo._threads import Pool

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

READERS = 3
_TRIES = 10
# A commit costs as much as a move. When this many share one, the next waits for more to join it.
_CROWD, _COMMIT_INTERVAL = 3, 0.015
_SLOW_FAILURE_SECONDS = 1
_SECONDS_BETWEEN_COMPLAINTS = 5


class Gateway:
    """Every method raises UnavailableError when the database fails."""

    def __init__(self, store: Store) -> None:
        self.store = store
        # Runs inside the transaction of each append.
        self.announce: Callable[[sa.Connection, Sequence[Change]], None] | None = None
        self.commits = self.entries = self.failures = 0
        self._readers = Pool("store-reader", READERS)
        self._writer = Pool("store-writer")
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._quiet_until = self._down_until = 0.0
        self._watching: asyncio.Task[None] | None = None

    def open(self) -> None:
        if self.store.shared:
            self._watching = asyncio.create_task(self._watch(Watchdog(self.store.engine)))

    async def read(
        self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def work() -> T:
            with self.store.reading() as connection:
                return query(connection, *args, **kwargs)

        return await self._run(self._readers, work)

    async def write(
        self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query in a transaction of its own. Moves wait meanwhile, so keep it short.

        If another process was first to a row, it is run again, and so sees that row.
        """
        for _ in range(_TRIES):
            with suppress(IntegrityError):
                return await self._write(lambda connection: query(connection, *args, **kwargs))
        logger.error("The database keeps refusing a write")
        raise UnavailableError

    async def check(self) -> None:
        await self.read(lambda connection: connection.scalar(sa.select(tables).limit(1)))

    async def append(self, change: Change) -> bool:
        """True once the entry is on disk; False if it does not follow the stored last one."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return await stored

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        await self._writer.close()
        await self._readers.close()
        if self._watching:
            self._watching.cancel()
        self.store.close()

    async def _watch(self, watchdog: Watchdog) -> None:
        while True:
            await asyncio.sleep(0.25)
            watchdog.check()

    async def _flush(self) -> None:
        """Whatever arrives during one commit goes into the next."""
        while self._waiting:
            # One order for all processes, so that two batches cannot wait for each other.
            batch, self._waiting = sorted(self._waiting, key=lambda item: item[0].table.code), []
            began = time.monotonic()
            await self._commit(batch)
            if len(batch) >= _CROWD:
                await asyncio.sleep(began + _COMMIT_INTERVAL - time.monotonic())
        self._flushing = None

    async def _commit(self, batch: list[tuple[Change, asyncio.Future[bool]]]) -> None:
        try:
            outcome: bool | Exception = await self._write(partial(self._append, [each for each, _ in batch]))
        except IntegrityError:
            outcome = False
        except Exception as error:
            outcome = error
        if outcome is True:
            self.commits += 1
            self.entries += len(batch)
        elif len(batch) > 1 and not isinstance(outcome, UnavailableError):
            # One entry spoiled the batch. Halving finds it without holding up the others for long.
            await self._commit(batch[: len(batch) // 2])
            await self._commit(batch[len(batch) // 2 :])
            return
        for _, stored in batch:
            if stored.cancelled():
                continue
            if isinstance(outcome, Exception):
                stored.set_exception(outcome)
            else:
                stored.set_result(outcome)

    def _append(self, changes: Sequence[Change], connection: sa.Connection) -> bool:
        log.append(connection, changes)
        if self.announce:
            self.announce(connection, changes)
        return True

    async def _write(self, query: Callable[[sa.Connection], T]) -> T:
        def work() -> T:
            with self.store.writing() as connection:
                return query(connection)

        return await self._run(self._writer, work)

    async def _run(self, threads: Pool, work: Callable[[], T]) -> T:
        try:
            return await threads.run(lambda: self._unless_down(work))
        except IntegrityError:
            raise
        except SQLAlchemyError as error:
            self.failures += 1
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_COMPLAINTS
                logger.error("The database failed: %s", cause(error))
            raise UnavailableError from error

    def _unless_down(self, work: Callable[[], T]) -> T:
        """When a database goes silent, refuse the whole queue rather than let each time out in turn."""
        began = time.monotonic()
        if began < self._down_until:
            raise UnavailableError
        try:
            return work()
        except OperationalError:
            if self.store.shared and time.monotonic() - began > _SLOW_FAILURE_SECONDS:
                self._down_until = time.monotonic() + _SLOW_FAILURE_SECONDS
            raise
