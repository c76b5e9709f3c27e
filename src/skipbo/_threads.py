"""The one place that starts threads. Where none can be started, as in a browser, work runs in line."""

import asyncio
import functools
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# Long work that can be paused where there is no thread for it.
Steps = Generator[None, None, T]


def finish(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def in_background(work: Callable[[], object]) -> bool:
    """Start work that does not keep the program alive. False if there are no threads."""
    try:
        threading.Thread(target=work, daemon=True).start()
    except RuntimeError:
        return False
    return True


@functools.cache
def has_threads() -> bool:
    return in_background(lambda: None)


class Pool:
    """Threads for one kind of work, so that it waits behind no other kind."""

    def __init__(self, name: str, threads: int = 1) -> None:
        self._executor = ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[[], T]) -> T:
        if has_threads():
            return await asyncio.get_running_loop().run_in_executor(self._executor, work)
        await asyncio.sleep(0)  # so that a run of such work lets other tasks in
        return work()

    async def close(self) -> None:
        """Drop the work that is waiting, and let the rest finish."""
        if has_threads():
            await asyncio.to_thread(self._executor.shutdown, cancel_futures=True)
