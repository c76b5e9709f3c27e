"""What the tests of histories share."""

import json

import sqlalchemy as sa

from skipbo._tables.services.history import History
from skipbo._tables.store import schema
from tests.support.planting import Draft
from tests.support.positions import position


def won_by(store, winner, names, players, *, bots=None, teams=False, **settings):
    """A stored round in which the seat to move plays its side's last card."""
    rules = {"players": len(names) + len(bots or {}), "teams": teams}
    stocks = {f"stock{winner or ''}": "7"} | ({f"stock{(winner + 2) % 4 or ''}": ""} if teams else {})
    at = position(rules, turn=winner, **stocks)
    return Draft(names, bots=bots, players=players, position=at, **settings).deal().play_out().save(store)


def everything_in(store):
    with store.reading() as connection:
        # As tuples, since a Row's repr cuts long values short.
        return str([[*map(tuple, connection.execute(sa.select(t)))] for t in schema.metadata.sorted_tables])


async def exported(tables, key):
    return json.loads("".join([piece async for piece in History(tables, key).export()]))["games"]
