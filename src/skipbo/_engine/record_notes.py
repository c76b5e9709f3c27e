"""What a table adds to a round's record: which moves a stand-in made, and who resigned."""

from collections.abc import Mapping
from typing import Any

from skipbo._engine.errors import RecordError
from skipbo._engine.fields import Fields

STAND_IN_MOVES = "stand_in_moves"
RESIGNED = "resigned"
_check = Fields(RecordError)


def stand_in_moves(record: Mapping[str, Any]) -> frozenset[int]:
    """Their places in `moves`, counted from 0. The rest of the record has to be sound."""
    listed, last = _check.sequence(record.get(STAND_IN_MOVES, []), STAND_IN_MOVES), len(record["moves"]) - 1
    return frozenset(_check.integer(at, f"each of {STAND_IN_MOVES}", 0, last) for at in listed)


def resigned_seats(record: Mapping[str, Any], players: int) -> list[int]:
    listed = _check.sequence(record.get(RESIGNED, []), RESIGNED)
    return sorted({_check.integer(seat, f"each of {RESIGNED}", 0, players - 1) for seat in listed})


def played_in_person(record: Mapping[str, Any], seat: int) -> bool:
    """Whether someone who had a stand-in still made most of their moves, and the last. False if unknown."""
    if STAND_IN_MOVES not in record:
        return False
    by_stand_in, own, turn = stand_in_moves(record), [], record["starter"]
    for at, move in enumerate(record["moves"]):
        if turn == seat:
            own.append(at not in by_stand_in)
        if "-B" not in move:
            turn = (turn + 1) % record["rules"]["players"]
    return all(own) or (own[-1] and 2 * sum(own) > len(own))
