"""`skipbo review`."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from threading import Timer
from typing import Annotated

import typer

from skipbo._engine.record_file import record_from_file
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
    record = record_from_file(file.expanduser())

    from skipbo._coach import report
    from skipbo._coach.review import review as reviewed

    notice = Timer(
        5, print, ["The first review compiles the search, in a minute or two."], {"file": sys.stderr}
    )
    notice.daemon = True
    if sys.stderr.isatty():
        notice.start()
    made = reviewed(record if as_json else replace(record, names=tuple(map(safe_name, record.names))))
    notice.cancel()
    print(json.dumps(made) if as_json else report.as_text(made, record))
