"""Appending to tables' logs, and reading them back."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from typing import Any, NamedTuple, Self

import sqlalchemy as sa
from pydantic_core import from_json

from skipbo._store import listing, rounds, standings
from skipbo._store.schema import entries, tables
from skipbo._tables.errors import DamagedError, TableError, no_such_table
from skipbo._tables.model import codec
from skipbo._tables.model.entries import Checkpoint, Entry, Moved
from skipbo._tables.model.setup import Counted, counted_in
from skipbo._tables.model.table import Table

logger = logging.getLogger(__name__)

Row = Sequence[Any]  # seq, at, kind, data

# The place is looked up from the entry before. Without that very entry it is null, and is refused.
_INSERT = sa.text(
    "INSERT INTO entries (code, seq, kind, at, data, progress) VALUES (:code, "
    "CASE WHEN :seq = 1 THEN 1 "
    "ELSE (SELECT seq + 1 FROM entries WHERE code = :code AND seq = :seq - 1 AND at = :follows) END, "
    ":kind, :at, :data, :progress)"
)
_OF_TABLE = entries.c.code == sa.bindparam("code")
_FROM = (
    sa.select(entries.c.seq, entries.c.at, entries.c.kind, entries.c.data)
    .where(_OF_TABLE, entries.c.seq >= sa.bindparam("seq"))
    .order_by(entries.c.seq)
)
_CHECKPOINTS = (
    sa.select(entries.c.seq, entries.c.data)
    .where(_OF_TABLE, entries.c.kind == "checkpoint", entries.c.seq < sa.bindparam("before"))
    .order_by(entries.c.seq.desc())
    .limit(sa.bindparam("most"))
)
_END = 2**31 - 1
_compact = json.JSONEncoder(separators=(",", ":")).encode


class Change(NamedTuple):
    """An entry, and the table that it leads to. Its place in the log is `table.seq`."""

    entry: Entry
    table: Table
    before: Table | None = None

    @classmethod
    def of(cls, table: Table, entry: Entry, at: float) -> Self:
        return cls(entry, table.after(entry, at), table)

    @property
    def follows(self) -> float:
        """The time of the entry before, which tells it from any other that has had its place."""
        return self.before.at if self.before else 0


def append(connection: sa.Connection, changes: Sequence[Change]) -> None:
    """Refused unless each goes straight after the stored last entry of its table."""
    rows = []
    for change in changes:
        table = change.table
        if table.seq == 1:
            listing.add(connection, table)
        kind, data = codec.encode(change.entry)
        place = {"code": table.code, "seq": table.seq, "at": table.at, "follows": change.follows}
        rows.append({**place, "kind": kind, "data": _compact(data), "progress": listing.progress(table)})
    connection.execute(_INSERT, rows)
    for _, table, before in changes:
        if before and table.round and table.round.result:
            if before.turn is not None:
                rounds.add(connection, table)
            if table.winners and not before.winners:
                standings.add(connection, table)
                rounds.end_match(connection, table)
        if before is None or listing.differs(before, table):
            listing.update(connection, table)


def load(connection: sa.Connection, code: str) -> Table:
    first = connection.scalar(_CHECKPOINTS, {"code": code, "before": _END, "most": 1}) or 0
    rows = rows_from(connection, code, first)
    if not rows:
        raise no_such_table()
    try:
        return _replayed(restored(connection, code, rows[0]), rows[1:])
    except sa.exc.SQLAlchemyError:
        raise
    except Exception as error:  # Damaged data can break the replay in any way.
        # The error's own words may quote a name or a line of chat.
        logger.error(
            "Table %s is damaged (%s). Run skipbo check.", code, type(error).__name__, extra={"table": code}
        )
        raise DamagedError from None


def changes_since(connection: sa.Connection, table: Table) -> list[Change] | None:
    """None if the log does not lead on from this table, which then has to be loaded anew."""
    rows = rows_from(connection, table.code, table.seq)
    if not rows or tuple(rows[0][:2]) != (table.seq, table.at):
        return None
    try:
        return list(steps(table, rows[1:]))
    except Exception:  # Loading will say whether it is damaged.
        return None


def rows_from(connection: sa.Connection, code: str, seq: int) -> Sequence[Row]:
    return connection.execute(_FROM, {"code": code, "seq": seq}).all()


def steps(table: Table, rows: Sequence[Row]) -> Iterator[Change]:
    for kind, data, at in _checked(table, rows):
        change = Change.of(table, codec.decode(kind, data, counted_in(table.match)), at)
        table = change.table
        yield change


def drop_old_entries(connection: sa.Connection, code: str, most: int | None) -> bool:
    """Drop some of those before the last checkpoint, and say whether there were any.

    The oldest go first, so that a process with an old table finds its next place taken, or its own gone.
    """
    last = connection.execute(_CHECKPOINTS, {"code": code, "before": _END, "most": 1}).first()
    first = connection.scalar(sa.select(sa.func.min(entries.c.seq)).filter_by(code=code))
    if last is None or last.seq == first:
        return False
    with suppress(ValueError, LookupError, TypeError):  # Loading will say that it is damaged.
        whole = codec.write_checkpoint(_checkpoint(connection, code, last.seq, last.data), whole=True)
        connection.execute(entries.update().filter_by(code=code, seq=last.seq), {"data": _compact(whole)})
    end = last.seq if most is None else min(last.seq, first + most)
    connection.execute(entries.delete().filter_by(code=code).where(entries.c.seq < end))
    return True


def rewrite(connection: sa.Connection, code: str, change: Callable[[Entry], Entry]) -> None:
    """For a log with one checkpoint. Its times move a little, so that every process loads it anew."""
    for seq, _, kind, data in rows_from(connection, code, 0):
        if kind != "move":
            entry = change(codec.decode(kind, from_json(data)))
            new = (
                codec.write_checkpoint(entry, whole=True)
                if isinstance(entry, Checkpoint)
                else codec.encode(entry)[1]
            )
            connection.execute(entries.update().filter_by(code=code, seq=seq), {"data": _compact(new)})
    connection.execute(entries.update().filter_by(code=code).values(at=entries.c.at + 0.001))


def ended_rounds(connection: sa.Connection, code: str) -> Iterator[Table]:
    """The table as it was before each later checkpoint, and as it is now, as far as that can be read."""
    places = sa.select(entries.c.seq).filter_by(code=code, kind="checkpoint").order_by(entries.c.seq)
    for first, end in pairwise([*connection.scalars(places), _END]):
        rows = connection.execute(_FROM.where(entries.c.seq < end), {"code": code, "seq": first}).all()
        with suppress(ValueError, LookupError, TypeError, TableError):
            yield _replayed(restored(connection, code, rows[0]), rows[1:])


def still_since(connection: sa.Connection, before: float, *, played: bool, limit: int) -> list[str]:
    """The codes of some tables with no entry since then. `played` ones have had a deal, or have a title."""
    in_use = sa.or_(tables.c.deals > 0, tables.c.lasting)
    query = sa.select(tables.c.code).where(
        in_use if played else ~in_use,
        tables.c.changed < before,
        listing.of_last_entry(entries.c.at) < before,
    )
    return list(connection.scalars(query.limit(limit)))


def delete(connection: sa.Connection, codes: Sequence[str]) -> None:
    connection.execute(tables.delete().where(tables.c.code.in_(codes)))


def restored(connection: sa.Connection, code: str, row: Row) -> Table:
    seq, at, _, data = row
    return Table.restored(code, seq, float(at), _checkpoint(connection, code, seq, data))


def _checkpoint(connection: sa.Connection, code: str, seq: int, text: str) -> Checkpoint:
    data = from_json(text)
    missing, _ = codec.results_in(data)
    results: list[Counted] = []
    if missing:
        for _, older in connection.execute(
            _CHECKPOINTS, {"code": code, "before": seq, "most": missing}
        ).all():
            missing, results[:0] = codec.results_in(from_json(older))
            if not missing:
                break
    return codec.read_checkpoint(data, results)


def _replayed(table: Table, rows: Sequence[Row]) -> Table:
    read = ((codec.decode(kind, data), at) for kind, data, at in _checked(table, rows))
    for are_moves, run in groupby(read, key=lambda item: isinstance(item[0], Moved)):
        if are_moves:
            moves, times = zip(*run, strict=True)
            table = table.after_moves(moves, times[-1])
        else:
            for entry, at in run:
                table = table.after(entry, at)
    return table


def _checked(table: Table, rows: Sequence[Row]) -> Iterator[tuple[str, Any, float]]:
    for expected, (seq, at, kind, data) in enumerate(rows, table.seq + 1):
        if seq != expected:
            raise LookupError
        yield kind, from_json(data), float(at)
