"""What a list of games shows, written with the entries that change it, so that listing loads no table."""

import json
import logging
import time
from collections.abc import Collection
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter

from skipbo._engine.game import stock_counts
from skipbo._tables.model import keys
from skipbo._tables.model.state import KeptGame, UnfinishedGame, summary_of
from skipbo._tables.model.table import Table
from skipbo._tables.store.schema import entries, table_players, tables

logger = logging.getLogger(__name__)

T = TypeVar("T", UnfinishedGame, KeptGame)

_UNFINISHED, _KEPT = TypeAdapter(UnfinishedGame), TypeAdapter(KeptGame)
_RESULT, _TITLE = "result", "title"  # what a line can be kept for
_IS_KEPT = table_players.c.kept_for.is_not(None)
_SITTING_OUT = 30


def add(connection: sa.Connection, table: Table) -> None:
    connection.execute(tables.insert(), {"code": table.code, **_row(table)})


def differs(before: Table, after: Table) -> bool:
    return before.setup is not after.setup or before.match is not after.match or before.chat is not after.chat


def update(connection: sa.Connection, table: Table) -> None:
    connection.execute(tables.update().where(tables.c.code == table.code), _row(table))
    title, over = table.setup.title, table.phase == "over"
    listed: dict[str, str | None] = {}
    if title or over:
        found = connection.execute(table_players.select().filter_by(code=table.code))
        listed = {row.player: row.kept_for for row in found}
    connection.execute(table_players.delete().filter_by(code=table.code))

    # Of several people on one device, the one whose it is comes last, and so stays.
    people = sorted(table.setup.people.items(), key=lambda item: (not item[1].guest, -item[0]))
    seated = {seat.player: number for number, seat in people if seat.player and seat.salt and not seat.left}
    rows = []
    for player, number in seated.items():
        unseen = listed.get(player, _TITLE) != _TITLE
        if not over or unseen or title:
            rows.append(_line(table, player, number, (_RESULT if unseen else _TITLE) if over else None))
    if title:
        sitting_out = [player for player in listed if player not in seated]
        rows += [_line(table, player, None, _TITLE) for player in sitting_out[:_SITTING_OUT]]
    if rows:
        connection.execute(table_players.insert(), rows)


def _line(table: Table, player: str, number: int | None, kept_for: str | None) -> dict[str, object]:
    seat = None if number is None else table.setup.seat(number)
    own = {number for number, other in table.setup.people.items() if other.player == player}
    summary = {
        "seat": number,
        "id": seat and seat.id,
        "salt": seat and seat.salt,
        "winners": table.winners,
        "chat_ids": [line["id"] for line in table.chat if line["seat"] not in own],
        **summary_of(table),
    }
    return {"code": table.code, "player": player, "summary": json.dumps(summary), "kept_for": kept_for}


def mark_seen(connection: sa.Connection, table: Table, player: str) -> None:
    unseen = {"code": table.code, "player": player, "kept_for": _RESULT}
    if table.setup.title:
        connection.execute(table_players.update().filter_by(**unseen).values(kept_for=_TITLE))
    else:
        connection.execute(table_players.delete().filter_by(**unseen))


def remove_kept(connection: sa.Connection, code: str, players: Collection[str]) -> None:
    theirs = table_players.delete().filter_by(code=code).where(table_players.c.player.in_(players))
    connection.execute(theirs.where(_IS_KEPT))


def set_due(connection: sa.Connection, code: str, at: float | None) -> None:
    connection.execute(tables.update().where(tables.c.code == code), {"due": at})


def due(connection: sa.Connection, by: float, limit: int) -> list[str]:
    query = sa.select(tables.c.code).where(tables.c.due <= by).order_by(tables.c.due)
    return list(connection.scalars(query.limit(limit)))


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
    sa.select(
        tables.c.code,
        tables.c.due,
        table_players.c.summary,
        table_players.c.kept_for,
        of_last_entry(entries.c.progress).label("progress"),
        _UPDATED,
    )
    .join_from(tables, table_players)
    # However many games were begun since, a family's table or a running deadline is not cut off the list.
    .order_by(sa.or_(tables.c.lasting, tables.c.due.is_not(None)).desc(), _UPDATED.desc())
)
_OWN = _LISTED.where(table_players.c.player == sa.bindparam("player"))


def unfinished(connection: sa.Connection, player_key: str, limit: int) -> list[UnfinishedGame]:
    """The player's games that are going on."""
    return _games(connection, _UNFINISHED, player_key, _OWN.where(~_IS_KEPT).limit(limit))


def kept(connection: sa.Connection, player_key: str, limit: int) -> list[KeptGame]:
    return _games(connection, _KEPT, player_key, _OWN.where(_IS_KEPT).limit(limit))


def is_readable(connection: sa.Connection, code: str) -> bool:
    return all(_read(_KEPT, "", row) for row in connection.execute(_LISTED.where(tables.c.code == code)))


def _games(
    connection: sa.Connection, shape: TypeAdapter[T], player_key: str, query: sa.Executable
) -> list[T]:
    """The last played first."""
    rows = connection.execute(query, {"player": keys.digest(player_key)})
    games = [game for row in rows if (game := _read(shape, player_key, row))]
    return sorted(games, key=lambda game: game["updated"], reverse=True)


def _read(shape: TypeAdapter[T], player_key: str, row: Any) -> T | None:
    try:
        game, (turn, *stocks) = json.loads(row.summary), map(int, row.progress.split())
        game |= {
            "code": row.code,
            "token": game["salt"] and keys.token_for(player_key, game["salt"]),
            "updated": row.updated,
            "turn": None if turn < 0 else turn,
            "stocks": stocks,
            "time_left": round(max(0, row.due - time.time()), 1) if row.due and turn >= 0 else None,
            "unseen": row.kept_for == _RESULT,
        }
        return shape.validate_python(game)
    except (ValueError, LookupError, TypeError, AttributeError):
        code = row.code
        logger.error("Table %s is damaged (its listing). Run skipbo check.", code, extra={"table": code})
        return None


def _row(table: Table) -> dict[str, object]:
    lasting = table.setup.title is not None
    return {
        "phase": table.phase,
        "deals": table.deal,
        "changed": table.at,
        "due": table.due,
        "lasting": lasting,
    }
