"""A table in memory. It changes only after its log has, and then tells everyone."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any

from skipbo._tables.actor import Actor
from skipbo._tables.duties import Duty, Timing, duties, ready_bots
from skipbo._tables.errors import DamagedError, MissingError, TableError, UnavailableError, no_such_table
from skipbo._tables.feed import Feed
from skipbo._tables.state import Moment, Presence
from skipbo._tables.store import log
from skipbo._tables.store.gateway import Gateway
from skipbo._tables.store.log import Change
from skipbo._tables.table import Entry, Table

logger = logging.getLogger(__name__)


class LiveTable:
    def __init__(
        self, table: Table, gateway: Gateway, timing: Timing, tell_peers: Callable[["LiveTable"], None] | None
    ) -> None:
        self.table = table
        self.local = Presence()
        self.presence = Presence()  # with that of other processes
        self.used_at = time.monotonic()
        self.closed = False
        self._gateway = gateway
        self._timing = timing
        self._tell_peers = tell_peers
        self._lock = asyncio.Lock()
        self._feeds: set[Feed] = set()
        self._elsewhere: dict[str, Presence] = {}
        self._seen: dict[str, float] = {}
        self._loaded_at = self.used_at
        self._last_there: dict[str, float] = {}
        self._wrote_last = not gateway.store.shared
        self._unsure = False  # The log may hold an entry that memory lacks.
        self._listed_since: dict[tuple[object, ...], float] = {}
        self._not_before = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        self._working = False
        self._tasks: set[asyncio.Task[None]] = set()
        ready_bots(table.setup)

    @property
    def connections(self) -> int:
        return len(self._feeds)

    @property
    def busy(self) -> bool:
        return bool(self._feeds or self._tasks) or self._lock.locked()

    @property
    def has_had_callers(self) -> bool:
        return bool(self._seen)

    @property
    def callers(self) -> frozenset[str]:
        """The ids of the seats that have no socket, but made a request just now."""
        since = time.monotonic() - self._timing.nearby
        return frozenset(seat_id for seat_id, seen in self._seen.items() if seen >= since)

    @property
    def recent(self) -> frozenset[str]:
        """The ids of the seats that are here or were lately. Before loading, anyone may have been."""
        since = time.monotonic() - self._timing.absence
        ids = (seat.id for seat in self.table.setup.people.values())
        return self.presence.seats.union(
            each for each in ids if self._last_there.get(each, self._loaded_at) > since
        )

    def actor(self, seat: int) -> Actor:
        self.see(seat)
        stalling = time.time() - self.table.clock_started > self._timing.absence
        return Actor(seat, self.presence.seats, self.callers, self.recent, stalling)

    def moment(self, cause: str | None = None) -> Moment:
        deadline, now = self.table.deadline, time.time()
        # Once it has passed, nothing happens until someone is there to wait.
        running = deadline and (deadline > now or ("timer", deadline) in self._listed_since)
        time_left = round(max(0.0, deadline - now), 1) if deadline and running else None
        return Moment(self.table, self.presence, time_left, cause)

    async def change(self, decide: Callable[[Table], Entry | None]) -> Moment:
        """Append what `decide` makes of the newest table, and only then show it to anyone."""
        async with self._lock:
            if self._unsure:
                await self._catch_up()
            while True:
                # A refusal, or nothing to do, may only mean that another process's news is still on its way.
                try:
                    entry = decide(self.table)
                except TableError:
                    if self._gateway.store.shared and await self._catch_up():
                        continue
                    raise
                if entry is None:
                    if self._gateway.store.shared and await self._catch_up():
                        continue
                    return self.moment()
                if moment := await self._append(entry):
                    return moment

    async def refresh(self) -> None:
        """Make sure that memory has every entry that anyone has been told of."""
        if self._gateway.store.shared:
            async with self._lock:
                await self._catch_up()

    def hear(self, seq: int, entry: Entry | None = None, at: float = 0) -> None:
        """Another process has appended an entry. Without it, or after a gap, the log is read."""
        if seq <= self.table.seq:
            return
        if entry and seq == self.table.seq + 1 and not self._lock.locked():
            self._show(Change(entry, self.table.after(entry, at)), ours=False)
        else:
            self._spawn(self._reread(seq))

    def doubt(self) -> None:
        """News may have been missed."""
        self.hear(seq=2**62)

    def see(self, seat: int) -> None:
        """Someone has made a request, so they are there even without a socket."""
        seat_id, now = self.table.setup.seat(seat).id, time.monotonic()
        self._last_there[seat_id] = now
        if seat_id not in self.presence.seats:
            last, self._seen[seat_id] = self._seen.get(seat_id), now
            if last is None or now - last > self._timing.nearby:
                self.plan()

    def add_feed(self, feed: Feed) -> None:
        self._feeds.add(feed)
        if not self._presence_changed():
            feed.repeat()

    def remove_feed(self, feed: Feed) -> None:
        self._feeds.discard(feed)
        self.used_at = time.monotonic()
        self._presence_changed()

    def set_presence_at(self, process: str, presence: Presence | None) -> None:
        if presence and presence != Presence():
            self._elsewhere[process] = presence
        elif not self._elsewhere.pop(process, None):
            return
        self._presence_changed()

    def plan(self) -> None:
        """Set the alarm for the next duty."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if upcoming := self._next_duty():
            wait = max(upcoming[0], self._not_before) - time.monotonic()
            self._alarm = asyncio.get_running_loop().call_later(max(0.0, wait), self._wake)

    def close(self) -> list[asyncio.Task[None]]:
        """Stop, and return the tasks that are still winding down."""
        self.closed = True
        self.plan()
        for feed in self._feeds:
            feed.end()
        for task in self._tasks - {asyncio.current_task()}:
            task.cancel()
        return list(self._tasks)

    async def _append(self, entry: Entry) -> Moment | None:
        change = Change(entry, self.table.after(entry, time.time()))
        try:
            stored = await self._gateway.append(change)
        except BaseException:
            self._unsure = True  # A commit can succeed although its answer is lost.
            self.doubt()
            raise
        if stored:
            return self._show(change, ours=True)
        if not await self._catch_up():  # The place is neither free nor taken: the table was deleted.
            self.close()
            raise no_such_table()
        return None

    async def _catch_up(self) -> bool:
        changes = await self._gateway.read(log.changes_since, self.table)
        self._unsure = False
        for change in changes:
            self._show(change, ours=False)
        return bool(changes)

    async def _reread(self, seq: int) -> None:
        try:
            async with self._lock:
                if seq > self.table.seq:
                    await self._catch_up()
        except UnavailableError:
            asyncio.get_running_loop().call_later(self._timing.retry, self.hear, seq)
        except DamagedError:
            self.close()

    def _show(self, change: Change, *, ours: bool) -> Moment:
        reseated = change.table.setup is not self.table.setup
        self.table = change.table
        self._wrote_last = ours or not self._gateway.store.shared
        if reseated:
            ready_bots(self.table.setup)
            self._count_presence()
        return self._broadcast(change.entry.kind)

    def _presence_changed(self) -> bool:
        before = self.presence
        self._count_presence()
        if self.presence != before:
            self._broadcast()
        return self.presence != before

    def _count_presence(self) -> None:
        held = [feed.seats_at(self.table).values() for feed in self._feeds]
        ids = frozenset(self.table.setup.seat(seat).id for seats in held for seat in seats)
        local = Presence(ids, sum(not seats for seats in held))
        others = self._elsewhere.values()
        self._last_there.update(dict.fromkeys(self.presence.seats, time.monotonic()))
        self.presence = Presence(
            ids.union(*(other.seats for other in others)),
            local.watchers + sum(other.watchers for other in others),
        )
        for seat_id in self.presence.seats:
            self._seen.pop(seat_id, None)  # so that closing the socket means being away at once
        if local != self.local:
            self.local = local
            if self._tell_peers:
                self._tell_peers(self)

    def _broadcast(self, cause: str | None = None) -> Moment:
        self.plan()
        moment = self.moment(cause)
        for feed in self._feeds:
            feed.put(moment)
        return moment

    def _next_duty(self) -> tuple[float, Duty] | None:
        now = time.monotonic()
        there = self.presence.seats | self.callers
        listed = [] if self.closed else list(duties(self.table, self.presence.seats, there, self._timing))
        self._listed_since = {duty.key: self._listed_since.get(duty.key, now) for duty in listed}
        epoch = now - time.time()
        times = [
            (max(self._listed_since[duty.key] + duty.delay, epoch + duty.not_before), duty) for duty in listed
        ]
        if not times:
            return None
        due, duty = min(times, key=lambda item: item[0])
        # Every process that holds the table has the same duties. The log lets only one of them do each,
        # and this head start saves the others from trying unless that process has died.
        return due + (0 if self._wrote_last else self._timing.take_over), duty

    def _wake(self) -> None:
        if self._working:
            return
        upcoming = self._next_duty()
        if upcoming and upcoming[0] <= time.monotonic():
            self._working = True
            self._spawn(self._do(upcoming[1], self.table.seq))
        else:
            self.plan()

    async def _do(self, duty: Duty, seq: int) -> None:
        try:
            entry = await duty.work()
            await self.change(lambda table: entry if table.seq == seq else None)
        except (MissingError, DamagedError):
            self.close()
        except Exception as error:
            if not isinstance(error, UnavailableError):
                code = self.table.code
                logger.exception("Table %s could not carry on by itself", code, extra={"table": code})
            self._not_before = time.monotonic() + self._timing.retry
        finally:
            self._working = False
            self.plan()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        if self.closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
