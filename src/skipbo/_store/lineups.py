"""The lineups of stored rounds. A seat that has one puts its round in its person's history."""

import json
from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sa
from pydantic import TypeAdapter
from pydantic_core import from_json

from skipbo._engine.record import Record
from skipbo._people.lineups import Lineup, MatchResult, PastSeat, lineup_of, own_in, round_id
from skipbo._store.schema import round_seats, rounds

_LINEUP, _MATCH_RESULT = TypeAdapter(Lineup), TypeAdapter(MatchResult)


def read(text: str) -> Lineup:
    """Raises ValueError if it is damaged."""
    own_in(lineup := _LINEUP.validate_json(text))
    return lineup


def read_record(text: str | None) -> Record | None:
    """None if it is damaged."""
    with suppress(ValueError, TypeError):
        return Record.from_dict(from_json(text or ""))
    return None


def write_record(record: Record | None) -> str:
    return json.dumps(record.to_dict() if record else {}, separators=(",", ":"))


def read_match_result(text: str | None) -> MatchResult | None:
    with suppress(ValueError):
        return _MATCH_RESULT.validate_json(text) if text else None
    return None


def write(connection: sa.Connection, code: str, deal: int, owners: Sequence[int] | None = None) -> None:
    """Derive them from a round's rows, whenever those change. `owners` are the seats that are to have one."""
    key = {"code": code, "deal": deal}
    past = connection.execute(rounds.select().filter_by(**key)).one()
    rows = connection.execute(round_seats.select().filter_by(**key).order_by(round_seats.c.seat)).all()
    seats = [PastSeat(*(getattr(row, name) for name in PastSeat._fields)) for row in rows]
    record, match = read_record(past.record), read_match_result(past.match_result)
    identity = round_id(record) if record else f"{code}-{deal}"
    match_winners = match["winners"] if match and match["last_round"] == past.match_round else None
    changes, finished = [], past.finished if isinstance(past.finished, float) else 0
    for number, row in enumerate(rows):
        owns = row.lineup is not None if owners is None else row.seat in owners
        change = {"which": row.seat, "round_id": identity, "finished": None, "lineup": None}
        if owns and row.person and past.origin is None:
            lineup = lineup_of(record, seats, number, match_winners)
            text = json.dumps(lineup, separators=(",", ":"), ensure_ascii=False, default=str)
            change |= {"finished": finished, "lineup": text}
        changes.append(change)
    if changes:
        connection.execute(round_seats.update().filter_by(**key, seat=sa.bindparam("which")), changes)


def count(connection: sa.Connection, person: str) -> list[tuple[Lineup, int]]:
    """Each lineup in a history, with its number of rounds. The one played last comes first."""
    query = (
        sa.select(round_seats.c.lineup, sa.func.count())
        .where(round_seats.c.person == person, round_seats.c.lineup.is_not(None))
        .group_by(round_seats.c.lineup)
        .order_by(sa.func.max(round_seats.c.finished).desc())
    )
    counted = []
    for text, number in connection.execute(query):
        with suppress(ValueError):  # Damage spoils only its own round.
            counted.append((read(text), number))
    return counted
