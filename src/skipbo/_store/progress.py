"""The rounds that a person's rating, stars and challenges rest on."""

from typing import NamedTuple

import sqlalchemy as sa

from skipbo._store import history, reviews, schema
from skipbo._store.history import SEEN, Cursor, PastRound
from skipbo._store.schema import entries, occupants, round_seats, rounds, tables
from skipbo._tables.model.listing import PLAYING

RATED_ROUNDS = 30
_UNAIDED, _IN_PERSON = sa.and_(~round_seats.c.helped, ~SEEN), ~round_seats.c.stood_in


class StageRound(NamedTuple):
    """Without its record, since a person can have hundreds."""

    code: str
    deal: int
    own: int
    stage: str
    won: bool
    unaided: bool
    figures: str | None
    smaller_search: bool


def rated(connection: sa.Connection, person: str, before: Cursor | None = None) -> list[PastRound]:
    page = history.page(connection, person, RATED_ROUNDS, before, _UNAIDED, _IN_PERSON)
    return [past for past in page.rounds if past.counted]


def one(connection: sa.Connection, person: str, code: str, deal: int) -> PastRound | None:
    found = history.page(connection, person, 1, None, rounds.c.code == code, rounds.c.deal == deal).rounds
    return found[0] if found else None


def first_with_seed(connection: sa.Connection, person: str, seed: int) -> PastRound | None:
    found = history.page(connection, person, 1, None, rounds.c.seed == str(seed), ~SEEN).rounds
    return found[0] if found else None


def begun(connection: sa.Connection, person: str, seed: int) -> dict[bool, str]:
    """Their tables with this deal unfinished, by whether they still sit there."""
    query = (
        sa.select(tables.c.code, occupants.c.listed)
        .select_from(occupants.join(tables).join(entries))
        .where(occupants.c.person == person, tables.c.phase == "playing", tables.c.deals == 1)
        .where(entries.c.seq == 1, entries.c.data.contains(f'"seed":"{seed}"'))
    )
    return {listed == PLAYING: code for code, listed in connection.execute(query)}


def of_tour(connection: sa.Connection, person: str) -> list[StageRound]:
    """Newest first."""
    query = (
        sa.select(rounds.c.code, rounds.c.deal, round_seats.c.seat, rounds.c.stage, round_seats.c.won)
        .add_columns(_UNAIDED, schema.reviews.c.figures, reviews.BY_SMALLER_SEARCH)
        .select_from(round_seats.join(rounds).outerjoin(schema.reviews))
        .where(round_seats.c.person == person, round_seats.c.finished.is_not(None))
        .where(rounds.c.stage.is_not(None), _IN_PERSON)
        .order_by(round_seats.c.finished.desc())
    )
    return [StageRound(*row) for row in connection.execute(query)]
