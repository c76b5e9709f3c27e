"""One suite for both databases."""

import asyncio
import time

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from skipbo._engine.game import played_back
from skipbo._store import listing, log, people, rounds, schema
from skipbo._store.gateway import Gateway
from skipbo._tables.commands import absence, play
from skipbo._tables.errors import StoreError
from skipbo._tables.model.keys import Caller
from tests.support.planting import Draft
from tests.support.tables import refused, state_of


def query(store, function, *args, **kwargs):
    with store.writing() as connection:
        return function(connection, *args, **kwargs)


def test_the_migrations_build_the_schema(store):
    with store.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_commits_reach_the_disk(store):
    setting, durable = ("SHOW synchronous_commit", "on") if store.shared else ("PRAGMA synchronous", 2)
    assert query(store, lambda connection: connection.exec_driver_sql(setting).scalar()) == durable


def test_a_newer_database_is_refused(store, open_store):
    query(
        store,
        lambda connection: connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'"),
    )
    with pytest.raises(StoreError, match="newer skipbo"):
        open_store()


def test_a_table_reads_back_as_it_was_in_every_phase(store):
    draft = Draft(
        ["Zoë", "李明"], players=["key"], bots={2: "casual"}, rules={"stock": 3}, target=500, hints=True
    )
    steps = [
        lambda: draft.do(1, play.say, "👋"),
        lambda: draft.deal().do(0, play.take_hint),
        lambda: draft.play_out(2).do(0, absence.stand_in, 1, on=True),
        lambda: draft.do(1, absence.stand_in, 1, on=False).play_out(),
        lambda: draft.do(0, play.ready, present=[0, 1]),
        lambda: draft.do(1, play.ready).play_out(2),
    ]
    for step in steps:
        step().save(store)
        expected, draft.table = draft.table, query(store, log.load, draft.code)
        loaded = [state_of(draft, seat) for seat in (0, 1, None)], draft.table.chat, draft.table.setup
        draft.table = expected
        assert loaded == ([state_of(draft, seat) for seat in (0, 1, None)], expected.chat, expected.setup)


def test_a_finished_round_is_kept_with_its_record_and_players(store):
    draft = Draft(players=["anns key"], rules={"stock": 2}, hints=True).deal().do(0, play.take_hint)
    draft.play_out().save(store)
    assert played_back(query(store, rounds.record, draft.code, 1)).result == draft.table.round.result
    mine = sa.select(schema.round_seats).filter_by(person=query(store, people.current, Caller("anns key")))
    (row,) = query(store, lambda connection: connection.execute(mine).all())
    assert (row.code, row.name, row.helped, row.won) == (
        draft.code,
        "Ann",
        True,
        0 in draft.table.match.winners,
    )


def test_unfinished_games_are_found_by_player(store):
    lobby, playing, finished, left = (Draft(players=["key"], rules={"stock": 2}) for _ in range(4))
    for draft in (
        lobby,
        playing.deal(),
        finished.deal().play_out(),
        left.deal().do(0, absence.leave),
        Draft(),
    ):
        draft.save(store)
    found = query(store, listing.of_device, Caller("key"), 10, time.time()).games
    assert {game["code"] for game in found} == {lobby.code, playing.code}


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET data = 'not json' WHERE code = :code AND seq = 4",
        'UPDATE entries SET data = \'{"move": "PS-B1"}\' WHERE code = :code AND seq = 4',
        "UPDATE entries SET data = '{}' WHERE code = :code AND seq = 3",
        "DELETE FROM entries WHERE code = :code AND seq = 4",
    ],
)
def test_a_damaged_table_is_refused_by_itself(store, damage):
    broken, sound = (Draft(players=["key"]).deal().play_out(5).save(store) for _ in range(2))
    query(store, lambda connection: connection.execute(sa.text(damage), {"code": broken.code}))
    with refused("table_damaged"):
        query(store, log.load, broken.code)
    assert query(store, log.load, sound.code).version == sound.table.version
    assert {
        game["code"] for game in query(store, listing.of_device, Caller("key"), 10, time.time()).games
    } == {
        broken.code,
        sound.code,
    }


def test_a_table_is_old_by_its_last_entry_and_goes_with_all_its_rows(store):
    long_ago, yesterday = 1e9, time.time() - 86400
    unstarted = Draft(at=long_ago).save(store)
    played = Draft(players=["key"], rules={"stock": 1}, at=long_ago).deal().play_out().save(store)
    resumed = Draft(at=long_ago).deal()
    resumed.at = None
    resumed.play_out(1).save(store)
    assert query(store, log.still_since, yesterday, played=False, limit=9) == [unstarted.code]
    assert query(store, log.still_since, yesterday, played=True, limit=9) == [played.code]
    query(store, log.delete, [unstarted.code, played.code, resumed.code])
    with store.reading() as connection:
        left = [t.name for t in schema.metadata.sorted_tables if connection.execute(sa.select(t)).all()]
    assert left == ["people", "holds"]


@pytest.mark.anyio
async def test_appends_share_a_commit_and_only_one_gets_each_place(store):
    drafts = [Draft().save(store) for _ in range(9)]
    gateway = Gateway(store)
    first = [draft.do(0, play.say, "one").changes.pop() for draft in drafts]
    assert await asyncio.gather(*map(gateway.append, first)) == [True] * 9
    assert gateway.commits == 1

    second = [draft.do(0, play.say, "two").changes.pop() for draft in drafts]
    assert await asyncio.gather(*map(gateway.append, [first[4], *second])) == [False] + [True] * 9
    for draft in drafts:
        assert [line["text"] for line in (await gateway.read(log.load, draft.code)).chat] == ["one", "two"]
    await gateway.close()
