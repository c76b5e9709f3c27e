"""Decides when the compiled search is used. Compiling takes half a minute, once, and is cached on disk."""

import atexit
import contextlib
import functools
import os
import subprocess
import sys
import threading
from collections.abc import Callable

from skipbo._bots.judge import Judge
from skipbo._bots.tree import Effort, Tree

Search = Callable[[Tree, Judge, Effort, int], int]

_HEAD_START = 10.0  # seconds that a starting program has the processor to itself, unless a bot is needed

_needed = threading.Event()
_warming: threading.Thread | None = None


def warm_up() -> None:
    """Compile in the background. Until that is done, `compiled_search` answers None instead of waiting."""
    global _warming
    if _warming is None:
        _warming = threading.Thread(target=_warm, name="skipbo-warm-up", daemon=True)
        _warming.start()


def compiled_search(wait: bool = False) -> Search | None:
    """None without Numba, or while warming up if the caller will not wait."""
    _needed.set()
    if _warming and wait:
        _warming.join()
    return None if _warming and _warming.is_alive() else _load()


@functools.cache
def _load() -> Search | None:
    try:
        from skipbo._bots.compiled import ready_search
    except ImportError:
        return None
    return ready_search()


def _warm() -> None:
    _needed.wait(_HEAD_START)
    # Another process fills the cache: compiling here would hold the interpreter's lock against a server.
    with contextlib.suppress(OSError):
        quiet = subprocess.DEVNULL
        compiler = subprocess.Popen([sys.executable, "-m", __name__], stdin=quiet, stdout=quiet, stderr=quiet)
        atexit.register(compiler.terminate)
        compiler.wait()
    _needed.wait()
    _load()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)
    _load()
