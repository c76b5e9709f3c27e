"""Two services on one PostgreSQL database, as two server processes are."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from skipbo._runtime import peers
from skipbo._runtime.jobs import Timing
from skipbo._store import channel
from skipbo._store.database import Store
from skipbo._tables.commands import play
from tests.support.client import good_move
from tests.support.planting import Draft
from tests.support.tables import open_tables, until

pytestmark = pytest.mark.anyio


@pytest.fixture
async def both(postgres):
    url = postgres.new_database()
    timing = Timing(take_over=0, retry=0.05)  # With no head start, the two race for every duty.
    async with (
        open_tables(Store.at_url(url), timing) as one,
        open_tables(Store.at_url(url), timing) as other,
    ):
        yield one, other


async def test_moves_chat_and_presence_cross_processes(both):
    one, other = both
    draft = Draft().deal().save(one.gateway.store)
    async with one.follow(draft.code, [draft.tokens[0]]) as ann:
        async with other.follow(draft.code, [draft.tokens[1]]) as ben, other.follow(draft.code):
            await until(ben, lambda state: state["seats"][0]["present"])
            state = await until(ann, lambda state: state["seats"][1]["present"] and state["watchers"] == 1)
            moved = await one.act(draft.code, draft.tokens[0], play.move, state["version"], good_move(state))
            assert (await until(ben, lambda state: state["event"]))["event"] == moved["event"]
            await other.act(draft.code, draft.tokens[1], play.say, "😀" * 500)
            assert (await until(ann, lambda state: state["said"]))["said"]["name"] == "Ben"
        await until(ann, lambda state: not state["seats"][1]["present"] and not state["watchers"])


async def test_either_process_knows_at_once_what_the_other_has_answered(both):
    draft = Draft().deal().save(both[0].gateway.store)
    for tables in both:
        tables.gateway.announce = None  # News that is late, for good.
    state = await both[0].state(draft.code, draft.tokens[0])
    for number in range(1, 13):
        token = draft.tokens[state["view"]["turn"]]
        state = await both[number % 3 == 0].state(draft.code, token)
        state = await both[number % 2].act(draft.code, token, play.move, state["version"], good_move(state))
        assert state["moves"] == number


async def test_racing_processes_make_each_bot_move_and_fire_each_timer_once(both):
    bots = {2: "casual", 3: "beginner"}
    draft = Draft(bots=bots, timer=0.05).deal(starter=1).save(both[0].gateway.store)
    async with AsyncExitStack() as stack:
        feeds = [
            await stack.enter_async_context(tables.follow(draft.code, [draft.tokens[0]])) for tables in both
        ]
        ends = [await until(feed, lambda state: state["view"]["turn"] == 0) for feed in feeds]
    assert ends[0]["view"] == ends[1]["view"]
    table = await both[0].table(draft.code)
    assert sorted({event.seat for event in table.round.events}) == [1, 2, 3]
    assert table.seq == draft.table.seq + 1 + len(table.round.events)


async def test_news_missed_while_not_listening_is_read_afterwards(both):
    one, other = both
    store = one.gateway.store
    draft = Draft().deal().save(store)
    async with one.follow(draft.code) as watcher, other.follow(draft.code):
        await until(watcher, lambda state: state["watchers"] == 2)
        draft.play_out(3).save(store)  # No news is sent of this.
        with store.reading() as connection:
            connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND query = 'LISTEN skipbo'"
            )
        await until(watcher, lambda state: state["moves"] == 3)


async def test_people_at_a_process_that_falls_silent_count_as_gone(both, monkeypatch):
    one, _ = both
    draft = Draft().save(one.gateway.store)
    here = [["here", draft.code, [draft.table.setup.seat(1).id], 0, False]]

    async def keep_telling():
        while True:
            await one.gateway.read(channel.notify, "doomed", here * 400)  # more than one notification holds
            await asyncio.sleep(0.1)

    async with one.follow(draft.code) as watcher:
        telling = asyncio.create_task(keep_telling())
        await until(watcher, lambda state: state["seats"][1]["present"])
        telling.cancel()
        monkeypatch.setattr(peers, "SILENCE", 0.1)
        await until(watcher, lambda state: not state["seats"][1]["present"])


async def test_when_the_database_hangs_the_queue_behind_is_refused_without_waiting_in_turn(both):
    gateway, tried = both[0].gateway, []

    def hang(connection):
        tried.append(True)
        connection.exec_driver_sql("SET LOCAL statement_timeout = 1100")
        connection.exec_driver_sql("SELECT pg_sleep(60)")

    outcomes = await asyncio.gather(*(gateway.write(hang) for _ in range(20)), return_exceptions=True)
    assert {outcome.code for outcome in outcomes} == {"storage_unavailable"}
    assert len(tried) < 10
