"""The finished rounds of one player. `player` is always the digest of a key."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from skipbo._tables.store import log
from skipbo._tables.store.schema import merged_players, reviews, round_seats, rounds, tables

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

    @property
    def place(self) -> _Place:
        return self.finished, self.code, self.deal


def page(connection: sa.Connection, player: str, limit: int, before: _Place | None = None) -> list[PastRound]:
    """Newest first. Pass the last one's `place` to go on."""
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
        PastRound(at, code, deal, points, blocked, _parsed(record) or {}, _parsed(figures), seats[code, deal])
        for at, code, deal, points, blocked, record, figures in rows
    ]
    # A round can be unlinked or deleted between the two queries.
    return [past for past in found if any(seat.player == player for seat in past.seats)]


def merge(connection: sa.Connection, player: str, heir: str) -> None:
    """Give the heir this player's rounds: those finished, and those to come."""
    if player == heir:
        return
    connection.execute(round_seats.update().where(round_seats.c.player == player), {"player": heir})
    connection.execute(merged_players.delete().where(merged_players.c.player.in_([player, heir])))
    connection.execute(merged_players.update().where(merged_players.c.heir == player), {"heir": heir})
    connection.execute(merged_players.insert(), {"player": player, "heir": heir})


def forget(connection: sa.Connection, player: str, limit: int) -> list[str] | None:
    """Unlink the player from some tables. Returns those deleted as theirs alone, or None once all is done."""
    mine = round_seats.c.player == player
    codes = list(connection.scalars(sa.select(round_seats.c.code).where(mine).distinct().limit(limit)))
    with_others = sa.select(round_seats.c.code).where(
        round_seats.c.code.in_(codes),
        round_seats.c.bot.is_(None),
        round_seats.c.player.is_distinct_from(player),
    )
    own = sa.select(tables.c.code).where(
        tables.c.code.in_(codes), tables.c.phase == "over", tables.c.code.not_in(with_others)
    )
    deleted = list(connection.scalars(own.with_for_update()))
    log.delete(connection, deleted)
    connection.execute(round_seats.update().where(mine, round_seats.c.code.in_(codes)), {"player": None})
    return deleted if codes else None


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
