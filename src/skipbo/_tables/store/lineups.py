"""A round's lineup: who played it and who won, and nothing that sets it apart from a like round.

A history's figures come from counting equal lineups, which the database does quickly however many there are.
"""

import json
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

from skipbo._coach.stand_ins import played_in_person
from skipbo._tables.store.schema import round_seats, rounds

NAMELESS = "?"  # in place of the name of someone who has deleted their history
RESIGNED = "resigned"  # a record's key for the seats that resigned during its round
IMPORTED = "imported:"  # before a pseudonym, in place of the key of another person in an imported round


class Member(NamedTuple):
    name: str  # empty for a bot
    bot: str | None
    player: str | None
    guest: bool
    team: int | None
    won: bool
    counted: bool  # False if a stand-in did too much of the playing, or a stop decided nothing


Lineup = list[Member]

_LINEUP = TypeAdapter(Lineup)


def read(text: str) -> Lineup:
    """Raises ValueError if it is damaged."""
    return _LINEUP.validate_json(text)


def owner(lineup: Lineup, player: str) -> Member:
    """The key's owner, rather than a guest on their device. Raises ValueError if there is none."""
    return min((each for each in lineup if each.player == player), key=lambda each: (each.guest, each.name))


def write(connection: sa.Connection, code: str, deal: int) -> None:
    """Derive a round's lineup from its rows. Call it whenever those change."""
    key = {"code": code, "deal": deal}
    past = connection.execute(rounds.select().filter_by(**key)).one()
    seats = connection.execute(round_seats.select().filter_by(**key)).all()
    teams, counted = False, {seat.seat: not seat.stood_in for seat in seats}
    with suppress(ValueError, LookupError, TypeError):  # The record is damaged.
        record = json.loads(past.record)
        teams = record["rules"]["teams"]
        counted = {seat: alone or played_in_person(record, seat) for seat, alone in counted.items()}
        if record.get("stopped") and (not record["moves"] or all(seat.won for seat in seats)):
            counted = dict.fromkeys(counted, False)
        counted |= dict.fromkeys(record.get(RESIGNED, ()), True)
    lineup = [
        Member(
            name="" if seat.bot else seat.name,
            bot=seat.bot,
            player=seat.player,
            guest=seat.guest,
            team=seat.seat % (len(seats) // 2) if teams else None,
            won=seat.won,
            counted=counted[seat.seat],
        )
        for seat in seats
    ]
    text = json.dumps(sorted(lineup, key=str), separators=(",", ":"), ensure_ascii=False, default=str)
    players = [seat.player for seat in seats if seat.player and past.origin is None]
    of_round = round_seats.update().filter_by(**key)
    connection.execute(of_round, {"finished": None, "lineup": None})
    connection.execute(
        of_round.where(round_seats.c.player.in_(players)), {"finished": past.finished, "lineup": text}
    )


def write_missing(connection: sa.Connection) -> None:
    missing = sa.select(round_seats.c.code, round_seats.c.deal).where(
        round_seats.c.player.is_not(None), round_seats.c.lineup.is_(None)
    )
    for code, deal in connection.execute(missing.distinct()).all():
        write(connection, code, deal)


def replace_player(connection: sa.Connection, player: str, heir: str) -> None:
    own = round_seats.alias()
    played = sa.select(own.c.code, own.c.deal).filter_by(player=player)
    connection.execute(
        round_seats.update()
        .where(sa.tuple_(round_seats.c.code, round_seats.c.deal).in_(played))
        .values(lineup=sa.func.replace(round_seats.c.lineup, player, heir))
    )


def count(connection: sa.Connection, player: str) -> list[tuple[Lineup, int]]:
    """Each lineup in a history, with its number of rounds. The one played last comes first."""
    query = (
        sa.select(round_seats.c.lineup, sa.func.count())
        .where(round_seats.c.player == player, round_seats.c.lineup.is_not(None))
        .group_by(round_seats.c.lineup)
        .order_by(sa.func.max(round_seats.c.finished).desc())
    )
    counted = []
    for text, seats in connection.execute(query):
        with suppress(ValueError, ZeroDivisionError):  # Damage spoils only its own round.
            lineup = read(text)
            counted.append((lineup, seats // sum(each.player == player for each in lineup)))
    return counted
