"""Lessons, puzzles and old mistakes: a position and some moves, played afresh and stored nowhere."""

from collections.abc import Mapping, Sequence
from typing import Any

from skipbo._bots.levels import make_bot
from skipbo._coach.decisions import MISTAKE, evaluate, explain, segments
from skipbo._coach.hints import DIGITS, hint
from skipbo._coach.shapes import ExerciseDict, PracticeDict, VerdictDict
from skipbo._engine.events import Event, play_observed
from skipbo._engine.game import Game, played_back
from skipbo._engine.moves import Move
from skipbo._engine.record import Record, default_names
from skipbo._engine.shapes import ViewDict

_SEED = 0
_REPLYING_LEVEL = "casual"


def practise(
    position: Mapping[str, Any], moves: Sequence[str], *, reply: bool = False, with_hint: bool = False
) -> PracticeDict:
    """Raises the engine's errors. Every view is that of the seat to move in `position`."""
    game = Game.from_position(position, _SEED)
    seat = game.turn
    steps: list[tuple[Event, ViewDict]] = []
    for move in moves[:-1]:
        game.play(move)
    for move in moves[-1:]:
        steps.append((play_observed(game, move), game.view(seat).to_dict()))
    while reply and game.turn != seat and not game.result:
        chosen = make_bot(_REPLYING_LEVEL).choose(game.view(game.turn))
        steps.append((play_observed(game, chosen), game.view(seat).to_dict()))
    view = game.view(seat)
    return {
        "view": view.to_dict(),
        "steps": [{"event": event.to_dict(), "view": seen} for event, seen in steps],
        "result": game.result.to_dict() if game.result else None,
        "can_undo": bool(steps) and steps[-1][0].seat == seat and steps[-1][0].undoable,
        "hint": hint(view, default_names(game.rules)).to_dict() if with_hint and view.legal else None,
    }


def exercise(record: Record, at: int) -> ExerciseDict:
    """The decision that began after `at` moves, from where it went wrong."""
    segment = next(segments(played_back(record, at), [*map(Move, record.moves[at:])]))
    mistake = explain(evaluate(segment._replace(at=at), wait=True), record.names, wait=True)
    position = played_back(record, mistake["at"]).position()
    return {"position": position, "names": list(record.names), "mistake": mistake}


def verdict(position: Mapping[str, Any], moves: Sequence[str]) -> VerdictDict:
    """On the moves up to the first reveal. If they stop short of it, the best ones are taken to follow."""
    game = Game.from_position(position, _SEED)
    first, *_ = segments(game, [*map(Move, moves)])
    decision = evaluate(first, wait=True)
    right = decision.cost < MISTAKE
    faults = [] if right else explain(decision, default_names(game.rules), wait=True)["faults"]
    return {"right": right, "cost": round(decision.cost, DIGITS) + 0.0, "faults": faults}
