"""Finished rounds, with their records and who played them."""

import json
from typing import Any

import sqlalchemy as sa

from skipbo._coach import stand_ins
from skipbo._tables.errors import DamagedError, MissingError
from skipbo._tables.model.table import Table
from skipbo._tables.store import lineups
from skipbo._tables.store.schema import entries, merged_players, round_seats, rounds


def add(connection: sa.Connection, table: Table) -> None:
    finished = table.dealt_round()
    result = finished.result
    assert result is not None
    seats = [table.setup.seat(number) for number in range(table.setup.rules.players)]
    key = {"code": table.code, "deal": table.deal}
    written = dict(finished.game.record([seat.name for seat in seats]))
    if finished.resigned:
        written[lineups.RESIGNED] = sorted(finished.resigned)
    if table.setup.conceded:
        del written["stopped"]  # Played back, a stop would give the round to the smallest stock.
    if finished.stood_in:
        written[stand_ins.KEY] = _stand_in_moves(connection, table)
    connection.execute(
        rounds.insert(),
        {
            **key,
            "finished": table.at,
            "origin": table.setup.origin,
            "points": result.points,
            "blocked": result.blocked,
            "record": json.dumps(written, separators=(",", ":")),
        },
    )
    merged = merged_players.select().where(merged_players.c.player.in_([seat.player for seat in seats]))
    heirs = {row.player: row.heir for row in connection.execute(merged)}
    rows = [
        {
            **key,
            "seat": number,
            "name": seat.name,
            "bot": seat.bot,
            "player": heirs.get(seat.player, seat.player),
            "guest": seat.guest,
            "won": number in result.winners and not seat.resigned,
            "helped": number in finished.helped,
            "stood_in": number in finished.stood_in,
        }
        for number, seat in enumerate(seats)
    ]
    connection.execute(round_seats.insert(), rows)
    lineups.write(connection, table.code, table.deal)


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
