"""A table's standings: a row for each person in each game, written as the game ends."""

import json
from collections import Counter
from contextlib import suppress

import sqlalchemy as sa

from skipbo._engine.record_notes import played_in_person
from skipbo._people import standings as counting
from skipbo._people.standings import Placing, Standing
from skipbo._store.schema import round_seats, rounds, standings
from skipbo._tables.model.table import Table


def add(connection: sa.Connection, table: Table) -> None:
    counts = table.setup.conceded or _is_won_in_person(connection, table)
    for number, seat in table.setup.people.items():
        if counts or seat.resigned:
            row = {"code": table.code, "deal": table.deal, "seat": number, "seat_id": seat.id}
            won = number in table.winners and not seat.resigned
            points = sum(result.points for result in table.results if number in result.winners)
            connection.execute(
                standings.insert(), {**row, "finished": table.at, "won": won, "points": points}
            )


def _is_won_in_person(connection: sa.Connection, table: Table) -> bool:
    """Whether each winner played most of the rounds themselves. If exactly half, the last one decides."""
    if table.results[-1].stopped and len(table.winners) == table.setup.rules.players:
        return False  # The stop decided nothing.
    winners = [seat for seat in table.winners if not table.setup.seat(seat).resigned]
    stood_in = (
        sa.select(round_seats.c.seat, rounds.c.deal, rounds.c.record)
        .join_from(rounds, round_seats)
        .where(rounds.c.code == table.code, rounds.c.deal > table.deal - len(table.results))
        .where(round_seats.c.stood_in, round_seats.c.seat.in_(winners))
    )
    away: Counter[int] = Counter()
    for seat, deal, record in connection.execute(stood_in):
        with suppress(ValueError, LookupError, TypeError):  # The record is damaged.
            if not played_in_person(json.loads(record), seat):
                away[seat] += 3 if deal == table.deal else 2
    return all(weight <= len(table.results) for weight in away.values())


def of_table(connection: sa.Connection, table: Table, since: float) -> list[Standing]:
    same_seat = sa.and_(*(standings.c[key] == round_seats.c[key] for key in ("code", "deal", "seat")))
    columns = ((standings if name in standings.c else round_seats).c[name] for name in Placing._fields)
    query = (
        sa.select(*columns).join_from(standings, round_seats, same_seat).where(standings.c.code == table.code)
    )
    placings = [Placing(*row) for row in connection.execute(query.order_by(standings.c.deal))]
    return counting.standings(placings, {seat.id: seat.name for seat in table.setup.people.values()}, since)
