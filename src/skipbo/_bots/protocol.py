"""The line protocol, from the bot's end: one view in as a line of JSON, one move out as a line of text."""

import json
from itertools import count
from typing import BinaryIO, TextIO

from skipbo._bots.levels import Bot
from skipbo._engine.errors import PositionError, SkipBoError
from skipbo._engine.view import View

MAX_LINE_BYTES = 100_000  # a view of two decks takes under 10,000


def answer_views(bot: Bot, views: BinaryIO, moves: TextIO) -> None:
    """Answer until the input ends. A line that holds no view to move in raises, with its number."""
    for number in count(1):
        line = views.readline(MAX_LINE_BYTES + 1)
        if not line:
            return
        if line.strip():
            try:
                print(bot.choose(_read_view(line)), file=moves, flush=True)
            except SkipBoError as error:
                raise SkipBoError(f"line {number}: {error}") from None


def _read_view(line: bytes) -> View:
    if len(line) > MAX_LINE_BYTES:
        raise PositionError(f"the line is over {MAX_LINE_BYTES:,} bytes, far more than any view takes")
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        raise PositionError("this is not JSON; write each view as UTF-8 on a single line") from None
    return View.from_dict(data)
