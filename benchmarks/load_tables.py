"""Fills a store with two-player matches at a chosen stage, by copying a few that were really played."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any

import sqlalchemy as sa

from skipbo._store import log, occupants
from skipbo._store.database import Store
from skipbo._store.schema import metadata
from skipbo._tables.commands import play
from skipbo._tables.model import keys
from tests.support.planting import Draft

ORIGINALS = 20
MOVES_LEFT = 30  # at the `last` stage: more than a run makes

Seating = tuple[str, list[str]]  # a code and its tokens


def _first(seed: int) -> Any:
    return Draft(target=500).deal(seed)


def _middle(seed: int) -> Any:
    return _first(seed).play_out(10 * seed)


def _last(seed: int) -> Any:
    draft = _first(seed).play_out()
    while draft.table.phase != "over":
        draft.do(0, play.ready).play_out()
    del draft.changes[-min(MOVES_LEFT, len(draft.table.round.events)) :]
    return draft


def _finished(seed: int) -> Any:
    return Draft(players=[f"player {seed}"]).deal(seed).play_out()


STAGES: dict[str, Callable[[int], Any]] = {"first": _first, "middle": _middle, "last": _last}


def fill(store: Store, stage: str, tables: int, finished: int) -> list[Seating]:
    _copies(store, _finished, finished)
    return _copies(store, STAGES[stage], tables)


@cache
def _originals(make: Callable[[int], Any]) -> Sequence[Any]:
    return [make(seed) for seed in range(ORIGINALS)]


def _copies(store: Store, make: Callable[[int], Any], count: int) -> list[Seating]:
    copying = [_copy_statement(table) for table in metadata.sorted_tables]
    originals, seatings = _originals(make)[:count], []
    with store.writing() as connection:
        for draft in originals:
            draft.write(connection)
        taken = set(connection.scalars(sa.select(metadata.tables["tables"].c.code)))
        for draft in islice(cycle(originals), count):
            while (code := keys.new_code()) in taken:
                pass
            taken.add(code)
            first, second = (seat.occupant for seat in draft.table.setup.seats)
            for statement in copying:
                if statement is not None:
                    connection.execute(
                        statement, {"original": draft.code, "copy": code, "first": first, "second": second}
                    )
            tokens = {keys.new_secret(): occupant + code for occupant in (first, second)}
            occupants.add_tokens(
                connection, None, {keys.digest(token): each for token, each in tokens.items()}
            )
            seatings.append((code, list(tokens)))
        log.delete(connection, [draft.code for draft in originals])
    return seatings


def _copy_statement(table: sa.Table) -> sa.Insert | None:
    if "code" not in table.c:
        return None
    copy, *people = (sa.bindparam(name, type_=sa.Text) for name in ("copy", "first", "second"))
    columns: list[Any] = [copy if column.name == "code" else column for column in table.c]
    for at, column in enumerate(table.c):
        for occupant in people if column.name in ("id", "data") else ():  # Each copy has its own occupants.
            columns[at] = sa.func.replace(columns[at], occupant, occupant + copy)
    rows = sa.select(*columns).where(table.c.code == sa.bindparam("original"))
    return table.insert().from_select(table.c.keys(), rows)
