"""Finished rounds, with their records and who played them."""

import json
from typing import Any

import sqlalchemy as sa

from skipbo._engine.record_notes import RESIGNED, STAND_IN_MOVES
from skipbo._store import lineups
from skipbo._store.schema import entries, occupants, round_seats, rounds
from skipbo._tables.errors import DamagedError, MissingError
from skipbo._tables.model.table import Table


def add(connection: sa.Connection, table: Table) -> None:
    finished = table.dealt_round()
    result = finished.result
    assert result is not None
    seats = [table.setup.seat(number) for number in range(table.setup.rules.players)]
    key = {"code": table.code, "deal": table.deal}
    written = dict(finished.game.record([seat.name for seat in seats]))
    if finished.resigned:
        written[RESIGNED] = sorted(finished.resigned)
    if table.setup.conceded:
        del written["stopped"]  # Played back, a stop would give the round to the smallest stock.
        written[RESIGNED] = [number for number, seat in enumerate(seats) if seat.resigned]
    if finished.stood_in:
        written[STAND_IN_MOVES] = _stand_in_moves(connection, table)
    connection.execute(
        rounds.insert(),
        {
            **key,
            "finished": table.at,
            "origin": table.setup.origin,
            "points": result.points,
            "blocked": result.blocked,
            "record": json.dumps(written, separators=(",", ":")),
            **place_in_match(table),
        },
    )
    # Locked, so that two people who are made one just now do not leave this round behind.
    query = sa.select(occupants.c.id, occupants.c.person).where(
        occupants.c.id.in_([s.occupant for s in seats])
    )
    found = {row.id: row.person for row in connection.execute(query.with_for_update())}
    people = [found.get(seat.occupant) for seat in seats]
    rows = [
        {
            **key,
            "seat": number,
            "name": seat.name,
            "bot": seat.bot,
            "person": people[number],
            "occupant": seat.occupant,
            "won": number in result.winners and not seat.resigned,
            "helped": number in finished.helped,
            "stood_in": number in finished.stood_in,
        }
        for number, seat in enumerate(seats)
    ]
    connection.execute(round_seats.insert(), rows)
    lineups.write(connection, table.code, table.deal, [people.index(person) for person in people])


def place_in_match(table: Table) -> dict[str, object]:
    """Of the round that has just ended."""
    match_id = f"{table.code}-{_first_deal(table)}"
    return {"match_id": match_id, "match_round": table.round_number} if table.setup.is_match else {}


def end_match(connection: sa.Connection, table: Table) -> None:
    """Give each of its rounds the result, or none if it goes on after all."""
    if not table.setup.is_match:
        return
    resigned = [number for number, seat in table.setup.people.items() if seat.resigned]
    result: lineups.MatchResult = {
        "last_round": table.round_number,
        "winners": [seat for seat in table.winners if seat not in resigned],
        "scores": list(table.scores),
        "resigned": resigned,
    }
    in_match = rounds.c.deal.between(_first_deal(table), table.deal)
    of_match = rounds.update().filter_by(code=table.code).where(in_match)
    connection.execute(of_match, {"match_result": json.dumps(result) if table.winners else None})
    if connection.scalar(sa.select(rounds.c.deal).filter_by(code=table.code, deal=table.deal)):
        lineups.write(connection, table.code, table.deal)


def _first_deal(table: Table) -> int:
    return table.deal - table.round_number + 1


def record(connection: sa.Connection, code: str, deal: int) -> dict[str, Any]:
    text = connection.scalar(sa.select(rounds.c.record).where(rounds.c.code == code, rounds.c.deal == deal))
    if text is None:
        raise MissingError("no_such_record", "There is no such round, or it is still being played.")
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        raise DamagedError from None


def _stand_in_moves(connection: sa.Connection, table: Table) -> list[int]:
    so_far = (entries.c.code == table.code, entries.c.seq <= table.seq)
    dealt = connection.scalar(
        sa.select(sa.func.max(entries.c.seq)).where(*so_far, entries.c.kind == "checkpoint")
    )
    query = sa.select(entries.c.kind, entries.c.data).where(*so_far, entries.c.seq > dealt)
    by_stand_in: list[bool] = []
    for kind, data in connection.execute(query.order_by(entries.c.seq)):
        if kind == "move":
            by_stand_in.append("stand_in" in json.loads(data))
        elif kind == "undo":
            del by_stand_in[json.loads(data)["keep"] :]
    return [at for at, marked in enumerate(by_stand_in) if marked]
