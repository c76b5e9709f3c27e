"""`skipbo bot`."""

import sys
from typing import Annotated

import typer

from skipbo._bots.levels import BOT_NAMES, make_bot
from skipbo._bots.protocol import answer_views


def bot(name: Annotated[str, typer.Argument(metavar="NAME", help=f"One of {', '.join(BOT_NAMES)}.")]) -> None:
    """Let another program ask a bot for moves.

    Reads one view per line, as JSON, and answers one move per line until the input ends.

    \b
    Examples:
      skipbo bot casual < views.jsonl
      skipbo arena beginner "cmd:skipbo bot casual"
    """
    answer_views(make_bot(name), sys.stdin.buffer, sys.stdout)
