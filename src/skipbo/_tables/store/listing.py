"""What a list of games shows, written with the entries that change it, so that listing loads no table."""

import json
import logging
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from skipbo._engine.game import stock_counts
from skipbo._tables.model import keys
from skipbo._tables.model.state import UnfinishedGame, summary_of
from skipbo._tables.model.table import Table
from skipbo._tables.store.schema import entries, table_players, tables

logger = logging.getLogger(__name__)

_checked = TypeAdapter(UnfinishedGame).validate_python


def add(connection: sa.Connection, table: Table) -> None:
    connection.execute(tables.insert(), {"code": table.code, **_row(table)})


def update(connection: sa.Connection, table: Table) -> None:
    connection.execute(tables.update().where(tables.c.code == table.code), _row(table))
    connection.execute(table_players.delete().where(table_players.c.code == table.code))
    rows = {}
    # Of several people on one device, the one whose it is comes last, and so stays.
    for number, seat in sorted(table.setup.people.items(), key=lambda item: (not item[1].guest, -item[0])):
        if seat.salt and not seat.left and table.phase != "over":
            summary = json.dumps({"seat": number, "id": seat.id, "salt": seat.salt, **summary_of(table)})
            rows[seat.player] = {"code": table.code, "player": seat.player, "summary": summary}
    if rows:
        connection.execute(table_players.insert(), list(rows.values()))


def rebuild(connection: sa.Connection, table: Table) -> None:
    update(connection, table)
    connection.execute(
        entries.update().filter_by(code=table.code, seq=table.seq), {"progress": progress(table)}
    )


def progress(table: Table) -> str:
    """The seat to move and the stocks' sizes. In the entry's own row, they cost no further write."""
    stocks = stock_counts(table.round.game) if table.round else []
    return " ".join(map(str, [-1 if table.turn is None else table.turn, *stocks]))


def of_last_entry(column: sa.Column[Any]) -> sa.ScalarSelect[Any]:
    newest_first = sa.select(column).where(entries.c.code == tables.c.code).order_by(entries.c.seq.desc())
    return newest_first.limit(1).scalar_subquery()


_UPDATED = of_last_entry(entries.c.at).label("updated")
_LISTED = (
    sa.select(tables.c.code, table_players.c.summary, of_last_entry(entries.c.progress), _UPDATED)
    .join_from(tables, table_players)
    .order_by(_UPDATED.desc())
)


def unfinished(connection: sa.Connection, player_key: str, limit: int) -> list[UnfinishedGame]:
    """The player's games that are going on, the last played first."""
    query = _LISTED.where(table_players.c.player == keys.digest(player_key)).limit(limit)
    return [game for row in connection.execute(query) if (game := _read(player_key, *row))]


def is_readable(connection: sa.Connection, code: str) -> bool:
    return all(_read("", *row) for row in connection.execute(_LISTED.where(tables.c.code == code)))


def _read(player_key: str, code: str, summary: str, numbers: str, at: float) -> UnfinishedGame | None:
    try:
        game, (turn, *stocks) = json.loads(summary), map(int, numbers.split())
        game |= {"code": code, "token": keys.token_for(player_key, game.pop("salt")), "updated": at}
        return _checked({**game, "turn": None if turn < 0 else turn, "stocks": stocks})
    except (ValueError, LookupError, TypeError, AttributeError):
        logger.error("Table %s is damaged (its listing). Run skipbo check.", code, extra={"table": code})
        return None


def _row(table: Table) -> dict[str, object]:
    return {"phase": table.phase, "deals": table.deal, "changed": table.at}
