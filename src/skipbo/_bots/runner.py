"""The built-in bots, for code on an event loop."""

from collections.abc import Collection

from skipbo._bots.compiled.loader import warm_up
from skipbo._bots.levels import make_bot
from skipbo._engine.moves import Move
from skipbo._engine.view import View
from skipbo._threads import Pool

_SIMPLE_LEVELS = {"beginner", "casual"}
_THREADS = 6  # A hard position takes half a second, and must not hold up the other tables.


class Bots:
    def __init__(self) -> None:
        self._pool = Pool("bot", _THREADS)

    def prepare(self, levels: Collection[str]) -> None:
        """Only the stronger levels need the compiled search, which costs seconds and memory to load."""
        if not _SIMPLE_LEVELS.issuperset(levels):
            warm_up()

    async def choose(self, level: str, view: View) -> Move:
        return await self._pool.run(lambda: make_bot(level).choose(view))
