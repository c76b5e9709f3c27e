"""A table's standings: a row for each person in each game, written as the game ends."""

import json
from collections import Counter
from contextlib import suppress

import sqlalchemy as sa

from skipbo._coach.stand_ins import played_in_person
from skipbo._tables.model.state import Standing
from skipbo._tables.model.table import Table
from skipbo._tables.store.schema import round_seats, rounds, standings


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
    """Best first. A person is known by their seat's id, and when they sit down anew by their key."""
    same_seat = sa.and_(*(standings.c[key] == round_seats.c[key] for key in ("code", "deal", "seat")))
    query = sa.select(standings, round_seats.c.name, round_seats.c.player, round_seats.c.guest).join(
        round_seats, same_seat
    )
    rows = connection.execute(query.where(standings.c.code == table.code).order_by(standings.c.deal)).all()
    on_one_key = Counter((row.deal, row.player) for row in rows if not row.guest)
    people: list[Standing] = []
    known: dict[object, Standing] = {}
    for row in rows:
        # Only names tell apart those who sat down with the same key.
        borrowed = row.guest or on_one_key[row.deal, row.player] > 1
        key = (row.player, row.name.casefold() if borrowed else None) if row.player else row.seat_id
        if not (person := known.get(row.seat_id) or known.get(key)):
            people.append(person := Standing(name=row.name, games=0, won=0, points=0))
        known[row.seat_id] = known[key] = person
        person["name"] = row.name
        if row.finished >= since:
            person["games"] += 1
            person["won"] += row.won
            person["points"] += row.points
    for seat in table.setup.people.values():
        if seat.id in known:
            known[seat.id]["name"] = seat.name
    played = (person for person in people if person["games"])
    return sorted(played, key=lambda each: (-each["won"], -each["points"], each["games"], each["name"]))
