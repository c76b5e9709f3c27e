"""Appending to tables' logs, and reading them back."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic_core import from_json

from skipbo._tables.errors import DamagedError, no_such_table
from skipbo._tables.store import rounds
from skipbo._tables.store.schema import entries, table_players, tables
from skipbo._tables.table import Entry, Table

logger = logging.getLogger(__name__)

Row = Sequence[Any]  # seq, at, kind, data

_INSERT = entries.insert()
_COLUMNS = sa.select(entries.c.seq, entries.c.at, entries.c.kind, entries.c.data)
_OF_TABLE = entries.c.code == sa.bindparam("code")
_LAST_CHECKPOINT = (
    sa.select(entries.c.seq)
    .where(_OF_TABLE, entries.c.kind == "checkpoint")
    .order_by(entries.c.seq.desc())
    .limit(1)
    .correlate(None)
    .scalar_subquery()
)
_FROM_CHECKPOINT = _COLUMNS.where(_OF_TABLE, entries.c.seq >= sa.func.coalesce(_LAST_CHECKPOINT, 0)).order_by(
    entries.c.seq
)
_SINCE = _COLUMNS.where(_OF_TABLE, entries.c.seq > sa.bindparam("seq")).order_by(entries.c.seq)


class Change(NamedTuple):
    """An entry, and the table that it leads to. Its place in the log is `table.seq`."""

    entry: Entry
    table: Table


def append(connection: sa.Connection, changes: Sequence[Change]) -> None:
    """Raises IntegrityError if someone else has taken one of these places."""
    rows = []
    for entry, table in changes:
        if table.seq == 1:
            connection.execute(tables.insert(), {"code": table.code, **_summary(table)})
        data = json.dumps(entry.data, separators=(",", ":"))
        rows.append({"code": table.code, "seq": table.seq, "kind": entry.kind, "at": table.at, "data": data})
    connection.execute(_INSERT, rows)
    for entry, table in changes:
        ends_round = entry.kind == "move" and table.turn is None
        if ends_round:
            rounds.add(connection, table)
        if ends_round or entry.kind in ("checkpoint", "setup", "marks"):
            _index(connection, table)


def load(connection: sa.Connection, code: str) -> Table:
    with _as_damage(code):
        rows = connection.execute(_FROM_CHECKPOINT, {"code": code}).all()
        if rows:
            return _replayed(code, rows)
    raise no_such_table()


def changes_since(connection: sa.Connection, table: Table) -> list[Change]:
    changes = []
    with _as_damage(table.code):
        rows = connection.execute(_SINCE, {"code": table.code, "seq": table.seq}).all()
        for entry, at in _entries(table, rows):
            table = table.after(entry, at)
            changes.append(Change(entry, table))
    return changes


def unfinished(connection: sa.Connection, player: str, limit: int) -> list[Table]:
    """The tables where the digest of a player key has a game going on."""
    query = (
        sa.select(tables.c.code)
        .join(table_players)
        .where(table_players.c.player == player)
        .order_by(tables.c.changed.desc())
        .limit(limit)
    )
    found = []
    for code in connection.scalars(query).all():
        try:
            found.append(load(connection, code))
        except DamagedError:
            continue
    return found


def still_since(connection: sa.Connection, before: float, *, played: bool, limit: int) -> list[str]:
    """The codes of some tables with no entry since then. `played` ones have had a deal."""
    last_entry = (
        sa.select(entries.c.at).where(entries.c.code == tables.c.code).order_by(entries.c.seq.desc()).limit(1)
    )
    query = sa.select(tables.c.code).where(
        tables.c.deals > 0 if played else tables.c.deals == 0,
        tables.c.changed < before,
        last_entry.scalar_subquery() < before,
    )
    return list(connection.scalars(query.limit(limit)))


def delete(connection: sa.Connection, codes: Sequence[str]) -> None:
    connection.execute(tables.delete().where(tables.c.code.in_(codes)))


def _summary(table: Table) -> dict[str, object]:
    return {"phase": table.phase, "deals": table.deal, "changed": table.at}


def _index(connection: sa.Connection, table: Table) -> None:
    connection.execute(tables.update().where(tables.c.code == table.code), _summary(table))
    connection.execute(table_players.delete().where(table_players.c.code == table.code))
    players = {seat.player for seat in table.setup.people.values() if seat.salt and not seat.left}
    if players and table.phase != "over":
        connection.execute(table_players.insert(), [{"code": table.code, "player": key} for key in players])


def _replayed(code: str, rows: Sequence[Row]) -> Table:
    seq, at, _, checkpoint = rows[0]
    table = Table.restored(code, seq, at, from_json(checkpoint))
    for are_moves, run in groupby(_entries(table, rows[1:]), key=lambda item: item[0].kind == "move"):
        if are_moves:
            moves, times = zip(*run, strict=True)
            table = table.after_moves(moves, times[-1])
        else:
            for entry, at in run:
                table = table.after(entry, at)
    return table


def _entries(table: Table, rows: Sequence[Row]) -> Iterator[tuple[Entry, float]]:
    for expected, (seq, at, kind, data) in enumerate(rows, table.seq + 1):
        if seq != expected:
            raise ValueError(f"entry {expected} is missing")
        yield Entry(kind, from_json(data)), at


@contextmanager
def _as_damage(code: str) -> Iterator[None]:
    try:
        yield
    except sa.exc.SQLAlchemyError:
        raise
    except Exception as error:  # Damaged data can break the replay in any way.
        logger.error("Table %s is damaged: %.200r", code, error, extra={"table": code})
        raise DamagedError from error
