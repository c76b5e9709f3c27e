"""What the tests of histories share."""

import itertools
import json

import sqlalchemy as sa

from skipbo._app.coach import Coach
from skipbo._app.hosting import Client
from skipbo._app.work_queue import Account
from skipbo._store import schema
from skipbo._tables.model.keys import Caller
from tests.support.planting import Draft
from tests.support.positions import position

_seeds = itertools.count()


class Device:
    """Asks the application as a page would."""

    def __init__(self, app, key, person=None, **more):
        self.app, self.client = app, Client(key=key, person=person, **more)

    async def ask(self, name, body=None, **parameters):
        answer = await self.app.call(name, self.client, json.dumps(body).encode(), **parameters)
        return json.loads(await answer.whole())

    async def overview(self, before=None):
        return await self.ask("history", **({"before": before} if before else {}))

    async def add(self, game):
        return (await self.ask("import_game", game))["added"]

    async def delete(self):
        await self.ask("delete_history")

    async def household(self, browser=""):
        return await Device(self.app, self.client.key, self.client.person, browser=browser).ask("household")

    async def switch(self, name):
        await self.ask("switch_person", {"name": name})

    async def update_profile(self, changes):
        return await self.ask("update_profile", changes)

    async def new_link(self):
        return await self.ask("new_link")

    async def look_at_link(self, secret):
        return await self.ask("look_at_link", {"secret": secret})

    async def follow_link(self, secret, **how):
        await self.ask("follow_link", {"secret": secret, **how})

    async def link_key(self, key):
        await self.ask("merge_history", {"player": key})

    async def make_one(self, *people):
        await self.ask("same_person", {"people": people})

    async def remove_device(self, device):
        await self.ask("remove_device", device=device)


async def review_of(tables, code, deal, charge=lambda seconds: None):
    """By a coach that has just started."""
    return await Coach(tables).review_round(code, deal, Account(charge=charge))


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
    return Device(tables.app, key)


def people_of(tables, key, person=None):
    return Device(tables.app, key, person)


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
    return (await history_of(tables, key).ask("export_history"))["games"]


async def imported(tables, key, games):
    return [await history_of(tables, key).add(game) for game in games]
