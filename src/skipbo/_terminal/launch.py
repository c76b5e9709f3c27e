"""Opens the session that the command line asks for, and hands it to a front end."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from skipbo._engine.errors import SkipBoError
from skipbo._terminal.link import Link
from skipbo._terminal.local import LocalGames, local_games
from skipbo._terminal.new_game import NewGame, check_people
from skipbo._terminal.plain.game import PlainGame, choose_game
from skipbo._terminal.plain.keyboard import can_draw
from skipbo._terminal.session import Session
from skipbo._terminal.status import farewell


async def play_remote(link: str, names: Sequence[str], folder: Path, plain: bool, speed: str) -> int:
    from skipbo._terminal.remote import joined

    invitation = Link.read(link)
    check_people(names)
    async with joined(invitation, names, folder) as session:
        return await _play(session, None, plain, speed)


async def play_local(wish: NewGame | None, resume: bool, folder: Path, plain: bool, speed: str) -> int:
    """With no `wish` and no `resume`, the player is asked what to play."""
    async with local_games(folder) as games:
        session = await games.deal(wish) if wish else None
        if resume:
            if not (saved := await games.saved()):
                raise SkipBoError("there is no saved game to resume; start one with: skipbo play")
            session = await games.resume(saved[0])
        return await _play(session, games, plain, speed)


async def _play(session: Session | None, games: LocalGames | None, plain: bool, speed: str) -> int:
    """Returns the exit status."""
    if can_draw() and not plain:
        from skipbo._terminal.full.app import play_full_screen

        return await play_full_screen(session, games, speed)
    if session := session or (await choose_game(games) if games else None):
        game = PlainGame(session)
        try:
            await game.run()
        except asyncio.CancelledError:  # Ctrl-C
            print(f"\n{farewell(session, game.scene)}")
            raise
        print(farewell(session, game.scene))
    return 0
