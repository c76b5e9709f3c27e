"""What the tests of histories share."""

import itertools
import json

import sqlalchemy as sa

from skipbo._app.history import History
from skipbo._app.importing import ExportedGame
from skipbo._app.people import People
from skipbo._app.work_queue import WorkQueue
from skipbo._store import schema
from skipbo._tables.model.keys import Caller
from tests.support.planting import Draft
from tests.support.positions import position

_seeds = itertools.count()


def won_by(store, winner, names, players, *, bots=None, teams=False, **settings):
    """A stored round in which the seat to move plays its side's last card."""
    rules = {"players": len(names) + len(bots or {}), "teams": teams}
    stocks = {f"stock{winner or ''}": "7"} | ({f"stock{(winner + 2) % 4 or ''}": ""} if teams else {})
    at = position(rules, turn=winner, **stocks)
    return (
        Draft(names, bots=bots, players=players, position=at, **settings)
        .deal(next(_seeds))
        .play_out()
        .save(store)
    )


def everything_in(store, *, but=()):
    tables = [table for table in schema.metadata.sorted_tables if table.name not in but]
    with store.reading() as connection:
        # As tuples, since a Row's repr cuts long values short.
        return str([[*map(tuple, connection.execute(sa.select(t)))] for t in tables])


def games_in(store):
    """All but who is on which device, which deleting a history leaves."""
    return everything_in(store, but=("people", "holds"))


def history_of(tables, key):
    return History(tables, Caller(key))


def people_of(tables, key, person=None):
    return People(tables, Caller(key, person))


async def link(tables, key, other):
    await people_of(tables, key).link_key(other)


async def delete(tables, key):
    await history_of(tables, key).delete()
    await tables.clear_up()


async def unfinished_of(tables, key):
    return (await tables.games(Caller(key))).games


async def kept_of(tables, key):
    return (await tables.games(Caller(key))).kept


async def exported(tables, key):
    return json.loads("".join([piece async for piece in history_of(tables, key).export()]))["games"]


async def imported(tables, key, games):
    return [await history_of(tables, key).add(ExportedGame(**game), WorkQueue("test")) for game in games]
