"""A round, frame by frame, with every card shown."""

from skipbo._coach.shapes import FrameDict, Outcome, ReplayDict
from skipbo._engine.events import play_observed
from skipbo._engine.game import played_back
from skipbo._engine.record import Record


def replay(record: Record) -> ReplayDict:
    ended, game = outcome(record), played_back(record, 0)
    frames: list[FrameDict] = [{"event": None, "position": game.position()}]
    for move in record.moves:
        event = play_observed(game, move)
        frames.append({"event": event.to_dict(), "position": game.position()})
    return {**ended, "frames": frames}


def outcome(record: Record) -> Outcome:
    """Raises RecordError if it does not play back."""
    result = played_back(record).result
    return {"names": list(record.names), "result": result.to_dict() if result else None}
