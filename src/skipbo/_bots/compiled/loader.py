"""The one place that knows whether the search is compiled. That takes a minute, once for a machine."""

import atexit
import contextlib
import functools
import subprocess
import sys
import threading
from concurrent.futures import Future
from typing import Literal

from skipbo._bots.tree import Search
from skipbo._threads import in_background

_HEAD_START = 10.0  # seconds that a starting program has the processor to itself, unless a bot is needed

Shortfall = Literal["warming_up", "unavailable"]

prebuilt: Search | None = None  # The static site brings the search already compiled.

_needed = threading.Event()
_started = threading.Lock()  # taken once, and never released
_warmed_up: Future[bool] = Future()  # whether it found a compiled search
_warmed_up.set_running_or_notify_cancel()  # so that no waiter can cancel it for the others


def has_numba() -> bool:
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True


def warm_up() -> None:
    """Compile in the background. Until that is done, `compiled_search` answers None instead of waiting."""
    if _started.acquire(blocking=False) and not in_background(_compile_in_background):
        _end_warm_up()


def when_ready() -> Future[bool]:
    """Warm up at once. When the future is done, `compiled_search` gives its final answer."""
    _needed.set()
    warm_up()
    return _warmed_up


def why_smaller() -> Shortfall | None:
    """Why a search would not be the full one. It loads nothing, so it says "warming_up" until one ends."""
    if not _warmed_up.done():
        return "warming_up"
    return None if _warmed_up.result() else "unavailable"


def compiled_search(wait: bool = False) -> Search | None:
    """`lookahead.search`, compiled. None without Numba, or while warming up if the caller will not wait."""
    if _started.locked() and not when_ready().done():
        if not wait:
            return None
        _warmed_up.result()
    return _load()


@functools.cache
def _load() -> Search | None:
    if prebuilt or not has_numba():
        return prebuilt
    from skipbo._bots.compiled import entry_points

    return entry_points.compile_search()


def _compile_in_background() -> None:
    try:
        _needed.wait(_HEAD_START)
        # Another process fills the cache: compiling here would hold the interpreter's lock against a server.
        with contextlib.suppress(OSError):
            command, null = [sys.executable, "-m", "skipbo._bots.compiled"], subprocess.DEVNULL
            compiler = subprocess.Popen(command, stdin=null, stdout=null, stderr=null)
            atexit.register(compiler.terminate)
            compiler.wait()
        _needed.wait()
    finally:
        _end_warm_up()


def _end_warm_up() -> None:
    search = None
    with contextlib.suppress(Exception):  # The next search meets the failure, and reports it.
        search = _load()
    _warmed_up.set_result(search is not None)
