"""A table's standings: a row for each person in each game, written as the game ends."""

import sqlalchemy as sa

from skipbo._people import standings as counting
from skipbo._people.standings import Placing, Standing
from skipbo._store.lineups import read_record
from skipbo._store.schema import round_seats, rounds, standings
from skipbo._tables.model.outcomes import placings
from skipbo._tables.model.table import Table


def add(connection: sa.Connection, table: Table) -> None:
    stood_in = (
        sa.select(round_seats.c.seat, rounds.c.deal, rounds.c.record)
        .join_from(rounds, round_seats)
        .where(rounds.c.code == table.code, rounds.c.deal >= table.first_deal, round_seats.c.stood_in)
    )
    relieved = [(seat, deal, read_record(text)) for seat, deal, text in connection.execute(stood_in)]
    for row in placings(table, relieved):
        connection.execute(standings.insert(), {"code": table.code, "deal": table.deal, **row})


def of_table(connection: sa.Connection, table: Table, since: float) -> list[Standing]:
    same_seat = sa.and_(*(standings.c[key] == round_seats.c[key] for key in ("code", "deal", "seat")))
    columns = ((standings if name in standings.c else round_seats).c[name] for name in Placing._fields)
    query = (
        sa.select(*columns).join_from(standings, round_seats, same_seat).where(standings.c.code == table.code)
    )
    found = [Placing(*row) for row in connection.execute(query.order_by(standings.c.deal))]
    return counting.standings(found, {seat.id: seat.name for seat in table.setup.people.values()}, since)
