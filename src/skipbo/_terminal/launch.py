"""Opens the session that the command line asks for, and hands it to a front end."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from skipbo._engine.errors import SkipBoError
from skipbo._terminal.link import Link
from skipbo._terminal.local import LocalGames, local_games
from skipbo._terminal.plain.game import PlainGame, choose_game
from skipbo._terminal.plain.keyboard import can_draw
from skipbo._terminal.plan import Plan
from skipbo._terminal.session import Session
from skipbo._terminal.status import farewell

_INTERRUPTED = 130


@dataclass(frozen=True, kw_only=True)
class Launch:
    """With no `plan`, `resume` or `link`, the player is asked what to play."""

    folder: Path
    plain: bool
    speed: str
    plan: Plan | None = None
    resume: bool = False
    link: Link | None = None
    names: Sequence[str] = ()

    def run(self) -> int:
        """Returns the exit status."""
        try:
            return asyncio.run(self._play())
        except KeyboardInterrupt:
            return _INTERRUPTED

    async def _play(self) -> int:
        async with AsyncExitStack() as stack:
            games = None
            if self.link:
                from skipbo._terminal.remote import joined

                session: Session | None = await stack.enter_async_context(
                    joined(self.link, self.names, self.folder)
                )
            else:
                games = await stack.enter_async_context(local_games(self.folder))
                session = await self._local_session(games)
            if self.plain or not can_draw():
                await _play_plain(session, games)
                return 0
            from skipbo._terminal.full.app import play_full_screen

            return await play_full_screen(session, games, self.speed)

    async def _local_session(self, games: LocalGames) -> Session | None:
        if not self.resume:
            return await games.deal(self.plan) if self.plan else None
        if saved := await games.saved():
            return await games.resume(saved[0])
        raise SkipBoError("there is no saved game to resume; start one with: skipbo play")


async def _play_plain(session: Session | None, games: LocalGames | None) -> None:
    if session is None and games:
        session = await choose_game(games)
    if session is None:
        return
    game = PlainGame(session)
    try:
        await game.run()
    except asyncio.CancelledError:  # Ctrl-C
        print(f"\n{farewell(session, game.scene)}")
        raise
    print(farewell(session, game.scene))
