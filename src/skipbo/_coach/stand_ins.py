"""Which moves of a stored round a stand-in made. Its record lists them under a key of their own."""

from collections.abc import Mapping
from typing import Any

from skipbo._engine.errors import RecordError
from skipbo._engine.fields import Fields

KEY = "stand_in_moves"
_check = Fields(RecordError)


def stand_in_moves(record: Mapping[str, Any]) -> frozenset[int]:
    """Their places in `moves`, counted from 0. The rest of the record has to be sound."""
    listed, last = _check.sequence(record.get(KEY, []), KEY), len(record["moves"]) - 1
    return frozenset(_check.integer(at, f"each of {KEY}", 0, last) for at in listed)


def played_in_person(record: Mapping[str, Any], seat: int) -> bool:
    """Whether someone who had a stand-in still made most of their moves, and the last. False if unknown."""
    if KEY not in record:
        return False
    by_stand_in, own, turn = stand_in_moves(record), [], record["starter"]
    for at, move in enumerate(record["moves"]):
        if turn == seat:
            own.append(at not in by_stand_in)
        if "-B" not in move:
            turn = (turn + 1) % record["rules"]["players"]
    return all(own) or (own[-1] and 2 * sum(own) > len(own))
