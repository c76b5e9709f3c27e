"""Finding damaged tables, and cutting them back to what can be read."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from skipbo._engine.errors import RecordError
from skipbo._engine.game import played_back
from skipbo._store import listing, log, rounds, schema
from skipbo._store.schema import entries
from skipbo._tables.errors import DamagedError, MissingError
from skipbo._tables.model.table import Table


class Damage(NamedTuple):
    code: str
    problem: str
    last_good: Table | None = None  # None if repairing cannot help
    lost: int = 0  # the entries after that


def codes(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(schema.tables.c.code).order_by(schema.tables.c.code)))


def find(connection: sa.Connection, code: str) -> Iterator[Damage]:
    try:
        table = log.load(connection, code)
    except (DamagedError, MissingError):
        last = connection.scalar(sa.select(sa.func.max(entries.c.seq)).filter_by(code=code)) or 0
        if good := _last_good(connection, code):
            yield Damage(code, f"entry {good.seq + 1} of {last} cannot be played", good, last - good.seq)
        elif last or _exists(connection, code):
            yield Damage(code, "no part of its log can be read")
        return
    if not listing.is_readable(connection, code):
        yield Damage(code, "its line in the list of games cannot be read", table)
    for deal in connection.scalars(sa.select(schema.rounds.c.deal).filter_by(code=code)).all():
        try:
            played_back(rounds.record(connection, code, deal))
        except (DamagedError, RecordError):
            yield Damage(code, f"the record of round {deal} cannot be played")


def repair(connection: sa.Connection, table: Table) -> None:
    """Make this the table's last state. Rounds that ended after it will be played again."""
    connection.execute(entries.delete().filter_by(code=table.code).where(entries.c.seq > table.seq))
    last_finished = table.deal - (table.phase == "playing")
    connection.execute(
        schema.rounds.delete().filter_by(code=table.code).where(schema.rounds.c.deal > last_finished)
    )
    if table.phase != "over":
        connection.execute(schema.standings.delete().filter_by(code=table.code, deal=table.deal))
        rounds.end_match(connection, table)
    listing.rebuild(connection, table)


def _last_good(connection: sa.Connection, code: str) -> Table | None:
    checkpoints = sa.select(entries.c.seq).filter_by(code=code, kind="checkpoint")
    table = None
    for seq in connection.scalars(checkpoints.order_by(entries.c.seq.desc())).all():
        first, *rows = log.rows_from(connection, code, seq)
        with suppress(Exception):  # Damaged data can break the replay in any way.
            table = log.restored(connection, code, first)
            for change in log.steps(table, rows):
                table = change.table
        if table:
            break
    return table


def _exists(connection: sa.Connection, code: str) -> bool:
    """A server may have deleted it since the list was made."""
    return bool(connection.scalar(sa.select(schema.tables.c.code).filter_by(code=code)))
