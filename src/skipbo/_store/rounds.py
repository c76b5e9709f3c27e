"""Finished rounds, with their records and who played them."""

import json

import sqlalchemy as sa

from skipbo._engine.record import Record
from skipbo._people.tour import stage_of
from skipbo._store import lineups
from skipbo._store.schema import occupants, round_seats, rounds
from skipbo._tables.errors import DamagedError, MissingError
from skipbo._tables.model.outcomes import match_result
from skipbo._tables.model.table import Table


def add(connection: sa.Connection, table: Table) -> None:
    finished = table.dealt_round()
    result = finished.result
    assert result is not None
    seats = [table.setup.seat(number) for number in range(table.setup.rules.players)]
    key = {"code": table.code, "deal": table.deal}
    stage = stage_of(table.setup.rules, [seat.bot for seat in seats])
    connection.execute(
        rounds.insert(),
        {
            **key,
            "finished": table.at,
            "origin": table.setup.origin,
            "points": result.points,
            "blocked": result.blocked,
            "record": lineups.write_record(table.record()),
            "rules_name": table.settings.rules_name,
            "seed": str(finished.seed),
            "stage": stage.id if stage and not (result.stopped or table.setup.position) else None,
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
    match_id = f"{table.code}-{table.first_deal}"
    return {"match_id": match_id, "match_round": table.round_number} if table.settings.is_match else {}


def end_match(connection: sa.Connection, table: Table) -> None:
    """Give each of its rounds the result, or none if it goes on after all."""
    if not table.settings.is_match:
        return
    in_match = rounds.c.deal.between(table.first_deal, table.deal)
    of_match = rounds.update().filter_by(code=table.code).where(in_match)
    connection.execute(of_match, {"match_result": json.dumps(match_result(table)) if table.winners else None})
    if connection.scalar(sa.select(rounds.c.deal).filter_by(code=table.code, deal=table.deal)):
        lineups.write(connection, table.code, table.deal)


def record(connection: sa.Connection, code: str, deal: int) -> Record:
    text = connection.scalar(sa.select(rounds.c.record).where(rounds.c.code == code, rounds.c.deal == deal))
    if text is None:
        raise MissingError("no_such_record", "There is no such round, or it is still being played.")
    if record := lineups.read_record(text):
        return record
    raise DamagedError
