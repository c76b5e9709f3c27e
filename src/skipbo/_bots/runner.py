"""The built-in bots, for code on an event loop."""

import asyncio
from collections.abc import Collection

from skipbo._bots.compiled import loader
from skipbo._bots.levels import make_bot
from skipbo._bots.tree import BUDGETS
from skipbo._engine.moves import Move
from skipbo._engine.view import View
from skipbo._threads import Pool

_THREADS = 6  # A hard position takes half a second, and must not hold up the other tables.


class Bots:
    def __init__(self) -> None:
        self._pool = Pool("bot", _THREADS)

    def prepare(self, levels: Collection[str]) -> loader.Shortfall | None:
        """Only the stronger levels need the compiled search, which costs seconds and memory to load."""
        if BUDGETS.keys().isdisjoint(levels):
            return None
        loader.when_ready()
        return loader.why_smaller()

    async def warmed_up(self) -> None:
        await asyncio.wrap_future(loader.when_ready())

    async def choose(self, level: str, view: View) -> Move:
        return await self._pool.run(lambda: make_bot(level).choose(view))
