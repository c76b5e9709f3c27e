"""The finished rounds of one player. `player` is always the digest of a key."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import SkipValidation, TypeAdapter
from pydantic_core import from_json

from skipbo._coach.shapes import ReviewFigures
from skipbo._tables.store import lineups, log, reviews, schema
from skipbo._tables.store.lineups import Lineup
from skipbo._tables.store.players import heir_of
from skipbo._tables.store.schema import round_seats, rounds


class Cursor(NamedTuple):
    """A round's place in a history."""

    finished: float
    code: str
    deal: int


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
    figures: ReviewFigures | None  # the player's, once reviewed
    seats: list[PastSeat]
    own: PastSeat
    lineup: SkipValidation[Lineup]


class Page(NamedTuple):
    rounds: list[PastRound]
    older: Cursor | None  # where the next page starts, if there is one


_PAST_ROUND = TypeAdapter(PastRound)


def page(connection: sa.Connection, player: str, limit: int, before: Cursor | None = None) -> Page:
    """Newest first. A round with a damaged row is listed as far as it can be read, or else left out."""
    player = heir_of(connection, player)
    order = (round_seats.c.finished, round_seats.c.code, round_seats.c.deal)
    played = (
        sa.select(*order)
        .where(round_seats.c.player == player, round_seats.c.finished.is_not(None))
        .where(sa.tuple_(*order) < tuple(before) if before else sa.true())
        .distinct()
        .order_by(*(column.desc() for column in order))
        .limit(limit + 1)
    )
    places = [Cursor(*row) for row in connection.execute(played)]
    own_only = (
        sa.case((round_seats.c.player == player, column)).label(column.name)
        for column in (rounds.c.record, round_seats.c.lineup, schema.reviews.c.figures)
    )
    seat = (round_seats.c[name] for name in PastSeat._fields)
    query = (
        sa.select(*seat, *order, rounds.c.points, rounds.c.blocked, *own_only)
        .select_from(round_seats.join(rounds).outerjoin(schema.reviews))
        .where(round_seats.c.code.in_({place.code for place in places}))
        .where(sa.tuple_(*order[1:]).in_([place[1:] for place in places]))
        .order_by(round_seats.c.seat)
    )
    rows = defaultdict(list)
    for row in connection.execute(query).all():
        rows[row.code, row.deal].append(row)
    found = []
    for place in places[:limit]:
        with suppress(ValueError, TypeError):  # damaged, or deleted between the two queries
            found.append(_past_round(rows[place[1:]], player))
    return Page(found, places[limit - 1] if len(places) > limit else None)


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
        .where(round_seats.c.finished.between(finished - 1, finished + 1))
    )
    for known in map(_record, connection.scalars(at_that_time)):
        if (known.get("seed"), known.get("moves")) == (record["seed"], record["moves"]):
            return False
    log.append(connection, changes)
    connection.execute(rounds.update().filter_by(code=table.code), {"finished": finished})
    connection.execute(round_seats.update().filter_by(code=table.code, seat=stood_in), {"stood_in": True})
    lineups.write(connection, table.code, table.deal)
    return True


def _past_round(rows: Sequence[Any], player: str) -> PastRound:
    own = min((row for row in rows if row.player == player), key=lambda row: (row.guest, row.name))
    seats = {row.seat: row[: len(PastSeat._fields)] for row in rows}
    figures = dict(enumerate(reviews.read_figures(own.figures))).get(own.seat)
    lineup = lineups.read(own.lineup)
    if {each.player for each in lineup} != {row.player for row in rows}:
        raise ValueError("the lineup and the seats differ")
    head = (own.finished, own.code, own.deal, own.points, own.blocked)
    return _PAST_ROUND.validate_python(
        (*head, _record(own.record), figures, [*seats.values()], seats[own.seat], lineup)
    )


def _record(text: str) -> dict[str, Any]:
    try:
        return {**from_json(text)}
    except (ValueError, TypeError):
        return {}
