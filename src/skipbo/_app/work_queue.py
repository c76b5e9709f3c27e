"""A thread that many clients share fairly."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from skipbo._tables.errors import TooFastError
from skipbo._threads import Pool

T = TypeVar("T")

MOST_WAITING = 200


class Account(NamedTuple):
    """Who pays for work. Anyone can claim to be another person, but not to be at another address."""

    address: str = ""
    person: str = ""
    charge: Callable[[float], None] = lambda seconds: None


class WorkQueue:
    """The address that has had least of the thread's time goes next, and there the person who has."""

    def __init__(self, name: str) -> None:
        self._thread = Pool(name)
        self._waiting: dict[asyncio.Future[None], Account] = {}
        self._used: Counter[object] = Counter()  # microseconds, since the queue was last idle
        self._working = False

    async def run(self, work: Callable[[], T], account: Account) -> T:
        turn = asyncio.get_running_loop().create_future()
        self._waiting[turn] = account
        if len(self._waiting) > MOST_WAITING:
            self._refuse_the_greediest()
        self._pass_on()
        began = time.perf_counter()
        try:
            await turn
            began = time.perf_counter()
            return await self._thread.run(work)
        finally:
            if self._waiting.pop(turn, None) is None and not turn.exception():  # It had its turn.
                seconds, self._working = time.perf_counter() - began, False
                account.charge(seconds)
                self._used.update(dict.fromkeys(_keys(account), round(seconds * 1e6)))
                self._pass_on()

    def _pass_on(self) -> None:
        if self._working:
            return
        turns = [turn for turn in self._waiting if not turn.cancelled()]
        if not turns:
            self._used.clear()
            return
        turn = min(turns, key=lambda turn: [self._used[key] for key in _keys(self._waiting[turn])])
        del self._waiting[turn]
        self._working = True
        turn.set_result(None)

    def _refuse_the_greediest(self) -> None:
        counts = Counter(key for account in self._waiting.values() for key in _keys(account))
        turn = max(
            reversed(self._waiting), key=lambda turn: [counts[key] for key in _keys(self._waiting[turn])]
        )
        if not turn.cancelled():
            del self._waiting[turn]
            message = "The coach is busy. Try again in a few seconds."
            turn.set_exception(TooFastError("coach_busy", message, retry_after=5))


def _keys(account: Account) -> tuple[object, object]:
    return account.address, (account.address, account.person)
