"""Who is asking, and what they may do."""

from dataclasses import dataclass

from skipbo._tables.errors import ConflictError, NotAllowedError
from skipbo._tables.model.table import Table


@dataclass(frozen=True, slots=True)
class Actor:
    seat: int
    present: frozenset[str] = frozenset()  # the ids of the seats that have a connection open
    callers: frozenset[str] = frozenset()  # and of those that made a request just now without one
    recent: frozenset[str] = frozenset()  # and of all that were here in either way lately
    stalling: bool = False  # whether the player to move has made no move for long


def require_host(table: Table, actor: Actor) -> None:
    if table.setup.seat(actor.seat).id not in (table.setup.host, table.setup.owner):
        raise NotAllowedError("not_host", "Only the host can do that.")


def require_not_resigned(table: Table, seat: int) -> None:
    if table.setup.seat(seat).resigned:
        raise ConflictError("resigned", "That player has resigned from this game.")


def require_version(table: Table, version: int) -> None:
    if version != table.version:
        raise ConflictError("stale_version", "The table has changed since you looked.", version=table.version)
