"""The finished rounds of one player. `player` is always the digest of a key."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from skipbo._tables.store import log
from skipbo._tables.store.players import heir_of
from skipbo._tables.store.schema import reviews, round_seats, rounds

NAMELESS = "?"  # in place of the name of someone who has deleted their history
IMPORTED = "imported:"  # before a pseudonym, in place of the key of another person in an imported round

_Place = tuple[float, str, int]


class PastSeat(NamedTuple):
    seat: int
    name: str
    bot: str | None
    player: str | None
    guest: bool
    won: bool
    helped: bool
    stood_in: bool


class PastRound(NamedTuple):
    finished: float
    code: str
    deal: int
    points: int
    blocked: bool
    record: dict[str, Any]  # empty if it is damaged
    figures: list[dict[str, Any]] | None  # of each seat, once reviewed
    seats: list[PastSeat]
    player: str  # whose history this is

    @property
    def own(self) -> PastSeat:
        return self.seat_of(self.player)

    def seat_of(self, player: str) -> PastSeat:
        """Where the key's owner sat, rather than a guest on their device."""
        return min((seat for seat in self.seats if seat.player == player), key=lambda seat: seat.guest)

    @property
    def place(self) -> _Place:
        return self.finished, self.code, self.deal


def page(connection: sa.Connection, player: str, limit: int, before: _Place | None = None) -> list[PastRound]:
    """Newest first. Credentials the last one's `place` to go on."""
    player = heir_of(connection, player)
    order = (rounds.c.finished, rounds.c.code, rounds.c.deal)
    round_key = sa.tuple_(rounds.c.code, rounds.c.deal)
    played = sa.select(round_seats.c.code, round_seats.c.deal).where(round_seats.c.player == player)
    query = (
        sa.select(*order, rounds.c.points, rounds.c.blocked, rounds.c.record, reviews.c.figures)
        .select_from(rounds.outerjoin(reviews))
        .where(round_key.in_(played), rounds.c.origin.is_(None))
        .order_by(*(column.desc() for column in order))
        .limit(limit)
    )
    rows = connection.execute(query.where(sa.tuple_(*order) < before) if before else query).all()
    seats = _seats(connection, [(row.code, row.deal) for row in rows])
    found = [
        PastRound(
            at,
            code,
            deal,
            points,
            blocked,
            _parsed(record) or {},
            _parsed(figures),
            seats[code, deal],
            player,
        )
        for at, code, deal, points, blocked, record, figures in rows
    ]
    # A round can be unlinked or deleted between the two queries.
    return [past for past in found if any(seat.player == player for seat in past.seats)]


def add(
    connection: sa.Connection,
    player: str,
    changes: Sequence[log.Change],
    finished: float,
    stood_in: int | None,
) -> bool:
    """Store the log of an imported round, unless the player has it. `stood_in` is a seat to mark as such."""
    table = changes[-1].table
    record = table.dealt_round().game.record()
    at_that_time = (
        sa.select(rounds.c.record)
        .join(round_seats)
        .where(round_seats.c.player == heir_of(connection, player))
        .where(rounds.c.finished.between(finished - 1, finished + 1))
    )
    for known in map(_parsed, connection.scalars(at_that_time)):
        if known and all(known.get(key) == record[key] for key in ("seed", "moves")):
            return False
    log.append(connection, changes)
    connection.execute(rounds.update().filter_by(code=table.code), {"finished": finished})
    connection.execute(round_seats.update().filter_by(code=table.code, seat=stood_in), {"stood_in": True})
    return True


def _seats(
    connection: sa.Connection, keys: Sequence[tuple[str, int]]
) -> dict[tuple[str, int], list[PastSeat]]:
    query = (
        sa.select(round_seats.c.code, round_seats.c.deal, *(round_seats.c[name] for name in PastSeat._fields))
        .where(round_seats.c.code.in_({code for code, _ in keys}))
        .where(sa.tuple_(round_seats.c.code, round_seats.c.deal).in_(keys))
        .order_by(round_seats.c.seat)
    )
    seats = defaultdict(list)
    for code, deal, *fields in connection.execute(query):
        seats[code, deal].append(PastSeat(*fields))
    return seats


def _parsed(text: str | None) -> Any:
    """One damaged row must not take the whole history with it."""
    try:
        return json.loads(text or "null")
    except ValueError:
        return None
