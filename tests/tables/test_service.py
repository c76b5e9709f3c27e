"""What tables do by themselves, with the waits made short."""

import asyncio
import time
from contextlib import asynccontextmanager, contextmanager, nullcontext

import pytest
from sqlalchemy.exc import OperationalError

from skipbo._runtime.jobs import Timing, jobs
from skipbo._runtime.subscription import BACKLOG
from skipbo._store.database import Store
from skipbo._tables.commands import absence, lobby, play
from tests.support.client import good_move
from tests.support.planting import Draft
from tests.support.tables import eventually, open_tables, refused, until

pytestmark = pytest.mark.anyio

SOON = 0.02


@pytest.fixture
def serving(data):
    @asynccontextmanager
    async def serve(*drafts, **timing):
        store = Store.in_folder(data)
        for draft in drafts:
            draft.save(store)
        async with open_tables(store, Timing(**timing)) as tables:
            yield tables

    return serve


def follow(tables, draft, *seats):
    return tables.follow(draft.code, [draft.tokens[seat] for seat in seats])


def due(draft, *there):
    ids = frozenset(draft.table.setup.seat(seat).id for seat in there)
    return [job.key[0] for job in jobs(draft.table, ids, ids, Timing())]


async def test_the_timer_hands_an_idle_seat_to_a_bot_until_its_owner_is_back(serving):
    draft = Draft(timer=SOON).deal(starter=1)
    async with serving(draft) as tables, follow(tables, draft, 0) as ann:
        assert (await anext(ann))["time_left"] is not None
        state = await until(ann, lambda state: state["view"]["turn"] == 0)
        assert (state["seats"][1]["stand_in"], state["event"]["seat"]) == (True, 1)
        assert state["time_left"] is None  # Nobody is waiting for Ann.
        assert (await tables.table(draft.code)).round.stood_in == {1}
        await tables.act(draft.code, draft.tokens[0], lobby.edit, {"timer": None})
        async with follow(tables, draft, 1):
            assert not (await tables.state(draft.code))["seats"][1]["stand_in"]


async def test_the_waiting_player_s_visits_do_not_wind_the_clock_back(serving):
    hour_left, run_out = (
        Draft(timer=86400, at=time.time() - hours * 3600).deal(starter=1) for hours in (23, 25)
    )
    async with serving(hour_left, run_out, reload=SOON) as tables:
        for _ in range(2):
            async with follow(tables, hour_left, 0) as ann:
                assert 0 < (await anext(ann))["time_left"] <= 3600
        async with follow(tables, run_out, 0) as ann:
            await until(ann, lambda state: state["seats"][1]["missed"])


def test_an_abandoned_table_rests():
    draft = Draft(timer=30, bots={2: "casual"}).deal()
    assert (due(draft), due(draft, 0), due(draft, 0, 1)) == ([], [], ["timer"])
    draft.do(0, absence.stand_in, 0, on=True)
    assert due(draft) == ["bot"]  # only as far as Ben's turn
    assert due(Draft(timer=30).deal().do(0, absence.stand_in, 1, on=True), 0, 1) == []
    draft.do(1, absence.leave)
    assert (due(draft), due(draft, 1), due(draft, 0)) == ([], [], ["bot"])


async def test_the_host_role_is_lent_while_the_host_is_away(serving):
    draft = Draft().deal()
    async with serving(draft, host_away=SOON) as tables, follow(tables, draft, 1) as ben:
        lent = await until(ben, lambda state: state["host"] == 1)
        assert lent["version"] == draft.table.version
        await tables.act(draft.code, draft.tokens[1], lobby.edit, {"hints": True})
        async with follow(tables, draft, 0):
            await until(ben, lambda state: state["host"] == 0)


async def test_the_next_round_is_dealt_when_the_last_unready_person_goes(serving):
    draft = Draft(rules={"stock": 1}).deal().play_out()
    async with serving(draft, reload=SOON) as tables, follow(tables, draft, 0) as ann:
        async with follow(tables, draft, 1):
            assert (await tables.act(draft.code, draft.tokens[0], play.ready))["deal"] == 1
        await until(ann, lambda state: state["deal"] == 2)


async def test_of_two_taps_at_once_one_is_played(serving):
    draft = Draft().deal()
    async with serving(draft) as tables:
        state = await tables.state(draft.code, draft.tokens[0])
        tap = (draft.code, draft.tokens[0], play.move, state["version"], good_move(state))
        first, second = await asyncio.gather(tables.act(*tap), tables.act(*tap), return_exceptions=True)
        assert (first["moves"], second.code) == (1, "stale_version")


async def test_a_commit_whose_answer_is_lost_is_found_and_not_repeated(serving, monkeypatch):
    draft = Draft().deal()
    async with serving(draft) as tables, follow(tables, draft, 1) as ben:
        writing = tables.gateway.store.writing

        @contextmanager
        def losing_the_answer():
            with writing() as connection:
                yield connection
            monkeypatch.undo()
            raise OperationalError("COMMIT", None, OSError("the connection dropped"))

        monkeypatch.setattr(tables.gateway.store, "writing", losing_the_answer)
        state = await tables.state(draft.code, draft.tokens[0])
        tap = (draft.code, draft.tokens[0], play.move, state["version"], good_move(state))
        with refused("storage_unavailable"):
            await tables.act(*tap)
        await until(ben, lambda state: state["moves"] == 1)
        with refused("stale_version"):
            await tables.act(*tap)


async def test_a_reader_that_falls_behind_is_dropped_and_the_others_miss_nothing(serving):
    draft = Draft()
    async with serving(draft) as tables, follow(tables, draft) as slow, follow(tables, draft, 1) as ben:
        for number in range(BACKLOG):
            await tables.act(draft.code, draft.tokens[0], play.say, str(number))
            assert (await until(ben, lambda state: state["said"]))["said"]["text"] == str(number)
        assert [state async for state in slow] == []


async def test_idle_tables_leave_memory_and_come_back_as_they_were(serving):
    idle, watched = Draft().deal().play_out(20), Draft()
    async with serving(idle, watched, idle=SOON, sweep=SOON) as tables, follow(tables, watched):
        before = await tables.state(idle.code, idle.tokens[0])
        await eventually(lambda: idle.code not in tables.loaded)
        assert watched.code in tables.loaded
        assert await tables.state(idle.code, idle.tokens[0]) == before


@pytest.mark.parametrize("retention", [None, 86400])
async def test_unstarted_tables_expire_and_played_ones_only_with_a_retention_time(serving, retention):
    last_year = time.time() - 365 * 86400
    unstarted, played, fresh = Draft(at=last_year), Draft(at=last_year).deal(), Draft()
    async with serving(unstarted, played, fresh, played=retention) as tables:
        await tables.expire()
        with refused("no_such_table"):
            await tables.state(unstarted.code)
        assert (await tables.state(fresh.code))["phase"] == "lobby"
        with refused("no_such_table") if retention else nullcontext():
            await tables.state(played.code)
