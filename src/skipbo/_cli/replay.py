"""`skipbo replay`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from skipbo._engine.events import play_observed
from skipbo._engine.game import played_back
from skipbo._engine.record import Record
from skipbo._engine.record_file import record_from_file
from skipbo._text.narration import describe_event, describe_result, describe_table, safe_name


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The record of a round.")],
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the table before each turn.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Only check it, and print its last position.")
    ] = False,
) -> None:
    """Show a saved round move by move.

    \b
    Examples:
      skipbo replay round.json | less
      skipbo replay round.json --brief
      skipbo replay round.json --json
    """
    record = record_from_file(file.expanduser())
    print(json.dumps(played_back(record).position()) if as_json else "\n".join(_replay_lines(record, brief)))


def _replay_lines(record: Record, brief: bool) -> Iterator[str]:
    names = [safe_name(name) for name in record.names]
    if len(set(names)) < len(names):
        names = [f"{name} ({seat})" for seat, name in enumerate(names, 1)]
    options = record.rules.to_dict().items()
    yield "Rules: " + ", ".join(f"{option} {str(value).lower()}" for option, value in options)

    game = played_back(record, 0)
    new_turn = True
    for number, move in enumerate(record.moves, 1):
        if new_turn:
            view = game.view(game.turn)
            yield f"\nTurn {view.turns + 1}: {names[game.turn]}"
            if not brief:
                yield describe_table(view, names)
        event = play_observed(game, move)
        yield f"{number:>5}. {move:<10}{describe_event(event)}"
        new_turn = event.move.ends_turn

    result = played_back(record).result
    yield "\n" + describe_table(game.view(game.turn), names)
    unfinished = f"The record stops here, with {names[game.turn]} to move."
    yield describe_result(result, names) if result else unfinished
