"""`skipbo review`."""

import json
import sys
from pathlib import Path
from threading import Timer
from typing import Annotated

import typer

from skipbo._engine.record_file import game_from_file
from skipbo._engine.record_notes import resigned_seats, stand_in_moves
from skipbo._text.narration import safe_name


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The record of a round.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print it as the HTTP API gives it.")] = False,
) -> None:
    """Review a saved round: mistakes, luck and skill.

    \b
    Examples:
      skipbo review round.json
      skipbo review round.json --json
    """
    file = file.expanduser()
    game = game_from_file(file)
    # A pipe cannot be read twice.
    record = json.loads(file.read_bytes()) if file.is_file() else game.record()
    notes = stand_in_moves(record), resigned_seats(record, game.rules.players)

    from skipbo._coach import report
    from skipbo._coach.review import review as reviewed

    notice = Timer(
        5, print, ["The first review compiles the search, in a minute or two."], {"file": sys.stderr}
    )
    notice.daemon = True
    if sys.stderr.isatty():
        notice.start()
    names = None if as_json else [safe_name(name) for name in game.record()["names"]]
    made = reviewed(game, names, *notes)
    notice.cancel()
    print(json.dumps(made) if as_json else report.as_text(made, game))
