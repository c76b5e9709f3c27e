"""Lines from standard input, without holding up the event loop."""

import asyncio
import os
import sys
from contextlib import suppress

from skipbo._threads import in_background

_LONGEST_LINE = 4096  # bytes; the rest of a longer one is dropped


def at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def can_draw() -> bool:
    return at_a_terminal() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def clear_screen() -> None:
    if sys.platform == "win32":
        os.system("cls")  # The old console would print the codes.
    else:
        print("\x1b[H\x1b[2J", end="")


async def read_line() -> str:
    """Raises EOFError at the end of the input."""
    loop = asyncio.get_running_loop()
    arrived: asyncio.Queue[str] = asyncio.Queue()

    def read() -> None:
        line = ""
        with suppress(OSError):
            line = _read_unbuffered() if sys.stdin else ""
        with suppress(RuntimeError):  # The game may have ended meanwhile.
            loop.call_soon_threadsafe(arrived.put_nowait, line)

    in_background(read)  # A pool's thread would keep the program alive after Ctrl-C.
    if not (line := await arrived.get()):
        raise EOFError
    return line.strip().removeprefix("\ufeff")


def _read_unbuffered() -> str:
    """A thread that waits in the buffered reader holds its lock, which aborts Python on the way out."""
    source = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    line: bytes = source.readline(_LONGEST_LINE)
    rest = line
    while rest and not rest.endswith(b"\n"):
        rest = source.readline(_LONGEST_LINE) if len(rest) == _LONGEST_LINE else b""
    return line.decode(sys.stdin.encoding, errors="replace")
