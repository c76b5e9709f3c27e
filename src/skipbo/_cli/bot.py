"""`skipbo bot`."""

import signal
import sys
from contextlib import closing
from typing import Annotated

import typer

from skipbo._bots.levels import BOT_NAMES
from skipbo._bots.protocol import answer_views
from skipbo._cli.data import DataOption, data_folder
from skipbo._engine.errors import SkipBoError

BOT_HELP = (
    f"random, {', '.join(BOT_NAMES)}, or your own module:Class or cmd:COMMAND. Put NAME= first to name it."
)
TimeoutOption = Annotated[
    float,
    typer.Option(
        metavar="SECONDS", help="What a cmd: bot may take for a move, and six times that for its first."
    ),
]


def bot(
    entrant: Annotated[str, typer.Argument(metavar="NAME", help=f"One of {BOT_HELP}")],
    *,
    join: Annotated[str | None, typer.Option(metavar="LINK", help="Take a seat at a server's table.")] = None,
    timeout: TimeoutOption = 10,
    data: DataOption = None,
) -> None:
    """Have a bot answer a program, or play at a table.

    Without --join, it reads one view per line, as JSON, and answers one move per line until the input ends.

    \b
    Examples:
      skipbo bot casual < views.jsonl
      skipbo arena beginner "cmd:skipbo bot casual"
      skipbo bot Robo=my_bot:MyBot --join localhost:7526/t/KM4TXA
    """
    import asyncio

    from skipbo._arena.entrants import Referee, named, short_name
    from skipbo._arena.program import ForfeitError

    name, spec = named(entrant)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))  # so that a cmd: bot is ended
    try:
        with closing(Referee(spec, timeout)) as player:
            if join is None:
                return answer_views(player, sys.stdin.buffer, sys.stdout)
            from skipbo._terminal.bot_seat import play_for
            from skipbo._terminal.link import Link

            shown = short_name(spec) if name == spec else name
            asyncio.run(play_for(player.choose, shown, Link.read(join), data_folder(data) / "bots"))
    except ForfeitError as error:
        raise SkipBoError(f"{name} {error}") from None
