"""A round, frame by frame, with every card shown."""

from collections.abc import Mapping
from typing import Any

from skipbo._coach.shapes import FrameDict, Outcome, ReplayDict
from skipbo._engine.events import play_observed
from skipbo._engine.game import Game
from skipbo._engine.moves import Move


def replay(finished: Game) -> ReplayDict:
    record = finished.record()
    game, moves = at_the_deal(record)
    frames: list[FrameDict] = [{"event": None, "position": game.position()}]
    for move in moves:
        event = play_observed(game, move)
        frames.append({"event": event.to_dict(), "position": game.position()})
    return {**outcome(finished, record), "frames": frames}


def at_the_deal(record: Mapping[str, Any]) -> tuple[Game, list[Move]]:
    """A checked record's game before its first move, and the moves."""
    return Game.from_record({**record, "moves": [], "stopped": False}), list(map(Move, record["moves"]))


def outcome(finished: Game, record: Mapping[str, Any]) -> Outcome:
    return {"names": record["names"], "result": finished.result.to_dict() if finished.result else None}
