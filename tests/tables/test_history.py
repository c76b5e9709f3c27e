"""History and stored reviews, on both databases."""

import asyncio
import json
import threading

import pytest

from skipbo._tables import coaching, history, play
from skipbo._tables.coaching import Coaching, Desk
from skipbo._tables.history import History
from skipbo._tables.service import Tables
from skipbo._tables.store.schema import rounds
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.tables import refused

pytestmark = pytest.mark.anyio


@pytest.fixture
async def tables(store):
    async with Tables(store) as opened:
        yield opened


def won_by(store, winner, names, players, *, bots=None, teams=False, **settings):
    """A stored round in which the seat to move plays its side's last card."""
    rules = {"players": len(names) + len(bots or {}), "teams": teams}
    stocks = {f"stock{winner or ''}": "7"} | ({f"stock{(winner + 2) % 4 or ''}": ""} if teams else {})
    at = position(rules, turn=winner, **stocks)
    return Draft(names, bots=bots, players=players, position=at, **settings).deal().play_out().save(store)


async def test_wins_are_counted_by_level_and_between_people(tables, store):
    won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"})
    won_by(store, 2, ["Ann"], ["ann"], bots={1: "casual", 2: "beginner"})
    won_by(store, 0, ["ben", "Ann"], ["ben", "ann"])
    won_by(store, 0, ["Annie", "Ben", "Cat"], ["ann", "ben", None], bots={3: "casual"}, teams=True)
    won_by(store, 0, ["Ann"], ["ann"], bots={1: "beginner"}, origin="replay")
    Draft(["Ann"], bots={1: "beginner"}, players=["ann"]).deal().save(store)

    found = await History(tables, "ann").overview()
    assert (found["rounds"], found["won"], found["unreviewed"]) == (4, 2, 4)
    assert found["bots"] == [
        {"level": "beginner", "rounds": 1, "won": 0, "lost": 1},
        {"level": "casual", "rounds": 3, "won": 2, "lost": 0},
    ]
    assert found["head_to_head"] == [
        {"names": ["Annie", "Ben"], "you": True, "rounds": 2, "wins": [1, 1]},
        {"names": ["Ben", "Cat"], "you": False, "rounds": 1, "wins": [0, 1]},
    ]
    assert [(game["seat"], game["won"]) for game in found["games"]] == [
        (0, True),
        (1, False),
        (0, False),
        (0, True),
    ]
    assert "player" not in json.dumps([game["seats"] for game in found["games"]])


async def test_help_is_marked(tables, store):
    draft = Draft(["Ann"], bots={1: "casual"}, players=["ann"], rules={"stock": 1}).deal()
    draft.do(0, play.take_hint).play_out().save(store)
    won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"})
    assert [game["helped"] for game in (await History(tables, "ann").overview())["games"]] == [False, True]


async def test_a_long_history_is_counted_and_exported_whole(tables, store, monkeypatch):
    monkeypatch.setattr(history, "_ROUNDS_AT_A_TIME", 2)
    monkeypatch.setattr(history, "GAMES_LISTED", 3)
    codes = {won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"}, at=2e9).code for _ in range(5)}
    found = await History(tables, "ann").overview()
    assert (found["rounds"], len(found["games"])) == (5, 3)
    exported = json.loads("".join([piece async for piece in History(tables, "ann").export()]))
    assert sorted(game["code"] for game in exported["games"]) == sorted(codes)


@pytest.mark.parametrize(
    ("merges", "heir"),
    [("a>b", "b"), ("a>b a>b", "b"), ("a>b b>c", "c"), ("a>b b>a", "a"), ("a>a", "a"), ("b>c", "a")],
)
async def test_a_round_that_ends_after_a_merge_goes_to_the_heir(tables, store, merges, heir):
    won_by(store, 0, ["Ann"], ["a"], bots={1: "casual"})
    unfinished = Draft(["Ann"], bots={1: "casual"}, players=["a"], position=position(stock="7"))
    unfinished.deal().save(store)
    for old, _, new in merges.split():
        await History(tables, new).merge(old)
    assert [game["token"] for game in await tables.unfinished("a")] == [unfinished.tokens[0]]
    unfinished.play_out().save(store)
    counts = {key: (await History(tables, key).overview())["rounds"] for key in "abc"}
    assert counts == {"a": 0, "b": 0, "c": 0, heir: 2}


async def test_deleting_takes_nothing_from_other_people_or_from_a_match_in_play(tables, store):
    alone = won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"})
    shared = won_by(store, 0, ["Ann", "Ben"], ["ann", "ben"])
    keyless = won_by(store, 0, ["Ann", "Cat"], ["ann", None])
    match = won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"}, target=500)
    await tables.state(alone.code)

    await History(tables, "ann").delete()
    assert (await History(tables, "ann").overview())["rounds"] == 0
    assert (await History(tables, "ben").overview())["rounds"] == 1
    with refused("no_such_table"):
        await tables.state(alone.code)
    for kept in (shared, keyless, match):
        assert (await tables.record(kept.code, 1))["moves"]


async def test_a_damaged_record_spoils_only_its_own_review(tables, store):
    code = won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"}).code
    with store.writing() as connection:
        connection.execute(rounds.update(), {"record": "{"})
    found = await History(tables, "ann").overview()
    assert (found["won"], found["unreviewed"]) == (1, 0)
    with refused("table_damaged"):
        await Coaching(tables).review(code, 1, print)


async def test_a_round_is_reviewed_once_and_off_the_event_loop(tables, store, monkeypatch):
    threads, paid = [], []

    def reviewed(game):
        threads.append(threading.current_thread())
        return f'{{"number": {len(threads)}}}', "[{}, {}]"

    monkeypatch.setattr(coaching, "_reviewed", reviewed)
    monkeypatch.setattr(coaching, "search_ready", lambda: asyncio.sleep(0))
    code, coach = won_by(store, 0, ["Ann", "Ben"], []).code, Coaching(tables)
    at_once = await asyncio.gather(*(coach.review(code, 1, paid.append) for _ in range(5)))
    after_a_restart = await Coaching(tables).review(code.lower(), 1, paid.append)
    assert {*at_once, after_a_restart} == {'{"number": 1}'}
    assert len(threads) == 1 and threads[0] is not threading.current_thread()
    assert paid[0] == 1


async def test_a_full_queue_refuses_at_once_and_recovers():
    desk, go_on = Desk("test"), threading.Event()
    queued = asyncio.gather(*(desk.run(go_on.wait) for _ in range(coaching.MOST_WAITING)))
    await asyncio.sleep(0)
    try:
        with refused("coach_busy"):
            await desk.run(int)
    finally:
        go_on.set()
    await queued
    assert await desk.run(int) == 0
