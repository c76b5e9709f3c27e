"""History and stored reviews, on both databases."""

import asyncio
import json
import threading

import pytest
import sqlalchemy as sa
from pydantic import TypeAdapter

from skipbo._app import coach, history, work_queue
from skipbo._app.history import HistoryAnswer
from skipbo._app.work_queue import Account
from skipbo._store.schema import reviews, rounds
from skipbo._tables.commands import absence, play
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.tables import refused
from tests.tables.past_rounds import (
    Device,
    exported,
    history_of,
    link,
    people_of,
    review_of,
    unfinished_of,
    won_by,
)

pytestmark = pytest.mark.anyio


async def test_wins_are_counted_by_level_and_between_people(tables, store):
    won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"})
    won_by(store, 2, ["Ann"], ["ann"], bots={1: "casual", 2: "beginner"})
    won_by(store, 0, ["ben", "Ann"], ["ben", "ann"])
    won_by(store, 0, ["Annie", "Ben", "Cat"], ["ann", "ben", None], bots={3: "casual"}, teams=True)
    won_by(store, 0, ["Ann"], ["ann"], bots={1: "beginner"}, origin="replay")
    Draft(["Ann"], bots={1: "beginner"}, players=["ann"]).deal().save(store)

    found = await history_of(tables, "ann").overview()
    assert (found["rounds"], found["won"], found["unreviewed"]) == (4, 2, 4)
    assert found["bots"] == [
        {"level": "beginner", "rounds": 1, "won": 0, "lost": 1},
        {"level": "casual", "rounds": 3, "won": 2, "lost": 0},
    ]
    assert [
        {key: row[key] for key in ("names", "you", "rounds", "wins")} for row in found["head_to_head"]
    ] == [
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
    assert [game["helped"] for game in (await history_of(tables, "ann").overview())["games"]] == [False, True]


async def test_a_long_history_is_counted_and_exported_whole(tables, store, monkeypatch):
    monkeypatch.setattr(history, "_ROUNDS_AT_A_TIME", 2)
    monkeypatch.setattr(history, "GAMES_LISTED", 3)
    codes = {won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"}, at=2e9).code for _ in range(5)}
    found = await history_of(tables, "ann").overview()
    assert (found["rounds"], len(found["games"])) == (5, 3)
    rest = await history_of(tables, "ann").overview(found["older"])
    assert (rest["rounds"], rest["older"]) == (5, None)
    assert sorted(game["code"] for game in found["games"] + rest["games"]) == sorted(codes)
    assert sorted(game["code"] for game in await exported(tables, "ann")) == sorted(codes)


@pytest.mark.parametrize(
    ("merges", "sharing"),
    [
        ("a>b", "ab"),
        ("a>b a>b", "ab"),
        ("a>b b>c", "abc"),
        ("b>a a>c", "abc"),
        ("a>b a>c", "abc"),
        ("b>a c>b", "abc"),
        ("a>b b>a", "ab"),
        ("a>a", "a"),
        ("b>c", "a"),
    ],
)
async def test_keys_linked_in_any_order_share_rounds_past_and_to_come(tables, store, merges, sharing):
    won_by(store, 0, ["Ann"], ["a"], bots={1: "casual"})
    unfinished = Draft(["Ann"], bots={1: "casual"}, players=["a"], position=position(stock="7"))
    unfinished.deal().save(store)
    for old, _, new in merges.split():
        await link(tables, new, old)
    assert [game["token"] for game in await unfinished_of(tables, "a")] == [unfinished.tokens[0]]
    unfinished.play_out().save(store)
    counts = {key: (await history_of(tables, key).overview())["rounds"] for key in "abc"}
    assert counts == {key: 2 if key in sharing else 0 for key in "abc"}


async def test_linked_keys_share_a_profile_whose_puzzle_marks_add_up(tables):
    phone, laptop, nothing = people_of(tables, "phone"), people_of(tables, "laptop"), profile()
    await phone.update_profile(profile("Ann", "open", {"2026-12-25": ["easy"]}))
    await laptop.update_profile(profile("Annie", None, {"2026-12-25": ["hard"], "2026-12-26": ["easy"]}))
    await laptop.link_key("phone")
    both = {"2026-12-25": ["easy", "hard"], "2026-12-26": ["easy"]}
    assert await phone.update_profile(nothing) == profile("Annie", "open", both)
    await phone.update_profile(profile(setup="classic"))
    assert await laptop.update_profile(nothing) == profile("Annie", "classic", both)
    assert await people_of(tables, "ben").update_profile(nothing) == nothing


def profile(name=None, setup=None, puzzles=None):
    unset = {"face": None, "lesson": None, "rules": {}, "practised": []}
    return {"name": name, "setup": setup, "puzzles": puzzles or {}, **unset}


async def test_people_are_told_apart_by_key_and_not_by_name(tables, store):
    for winner, name, key in [
        (0, "Sam", "sam"),
        (1, "Sam", "other"),
        (1, "Ann", "phone"),
        (1, "Annie", "laptop"),
    ]:
        won_by(store, winner, ["Me", name], ["me", key])
    won_by(store, 0, ["You"], ["me"], bots={1: "casual"})
    await link(tables, "phone", "laptop")
    pairs = (await history_of(tables, "me").overview())["head_to_head"]
    assert {pair["names"][0] for pair in pairs} == {"Me"}
    assert sorted((pair["names"][1], pair["wins"]) for pair in pairs) == [
        ("Annie", [0, 2]),
        ("Sam", [0, 1]),
        ("Sam", [1, 0]),
    ]


def relieved(moves, *, stand_in):
    """Ann wins with these four moves, of which a stand-in makes some."""
    at = position("classic", building="3", hand="4 5 6 9", stock="7")
    draft = Draft(players=["ann", "ben"], position=at).deal()
    for number, move in enumerate(moves.split()):
        draft.do(0, absence.stand_in, 0, on=number in stand_in)
        if move == "undo":
            draft.do(0, play.undo, draft.table.version)
        else:
            draft.append(play.bot_move(draft.table, 0, move))
    return draft


@pytest.mark.parametrize(
    ("first", "stand_in", "noted", "counted"),
    [
        ("", {0, 1, 2, 3}, [0, 1, 2, 3], False),
        ("", {0, 1}, [0, 1], False),
        ("", {3}, [3], False),
        ("", {1}, [1], True),
        ("H4-B1 undo ", {0}, [], True),
    ],
)
async def test_a_round_counts_only_for_whoever_made_most_moves_and_the_last(
    tables, store, first, stand_in, noted, counted
):
    code = relieved(f"{first}H4-B1 H5-B1 H6-B1 S-B1", stand_in=stand_in).save(store).code
    assert (await tables.record(code, 1)).to_dict()["stand_in_moves"] == noted
    ann, ben = [await history_of(tables, key).overview() for key in ("ann", "ben")]
    assert (ann["rounds"], ann["won"], ann["games"][0]["counted"]) == (counted, counted, counted)
    assert (ben["rounds"], len(ben["head_to_head"]), len(ann["head_to_head"])) == (1, counted, counted)


async def test_a_damaged_record_spoils_only_its_own_review(tables, store):
    code = won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"}).code
    with store.writing() as connection:
        connection.execute(rounds.update(), {"record": "{"})
    found = await history_of(tables, "ann").overview()
    assert (found["won"], found["unreviewed"]) == (1, 0)
    with refused("table_damaged"):
        await review_of(tables, code, 1)


@pytest.mark.parametrize(
    "column", ["rounds.record", "round_seats.lineup", "reviews.figures", "reviews.review"]
)
async def test_a_damaged_row_spoils_no_other_round(tables, store, column):
    sound, damaged = (won_by(store, 0, ["Ann", "Ben"], ["ann", "ben"], at=at).code for at in (2e9, 1e9))
    await review_of(tables, damaged, 1)
    expected = (await history_of(tables, "ann").overview())["games"][0]
    values = ["''", "'{'", "'7'", "'[[1]]'", "'[]'", """'{"rules": 7, "stand_in_moves": 7}'"""]
    for value in values + ([] if store.shared else ["CAST(x'ff' AS TEXT)", "x'ff'"]):
        with store.writing() as connection:
            table, name = column.split(".")
            connection.exec_driver_sql(f"UPDATE {table} SET {name} = {value} WHERE code = '{damaged}'")
        found = TypeAdapter(HistoryAnswer).validate_python(await history_of(tables, "ann").overview())
        assert (found["games"][0], found["head_to_head"][0]["names"]) == (expected, ["Ann", "Ben"])
        assert (await exported(tables, "ann"))[0]["code"] == sound


@pytest.mark.parametrize("column", ["review", "figures"])
async def test_a_review_that_was_cut_off_is_made_again_and_kept(tables, store, column):
    code, paid = won_by(store, 0, ["Ann"], ["ann"], bots={1: "casual"}).code, []
    whole = await review_of(tables, code, 1, paid.append)
    with store.writing() as connection:
        connection.execute(reviews.update().values({column: sa.func.substr(reviews.c[column], 1, 40)}))
    assert [await review_of(tables, code, 1, paid.append) for _ in range(2)] == [
        whole,
        whole,
    ]
    assert (len(paid), (await history_of(tables, "ann").overview())["unreviewed"]) == (2, 0)


async def test_help_that_is_refused_does_not_mark_the_seat(tables, store, monkeypatch):
    monkeypatch.setattr(work_queue, "MOST_WAITING", 0)
    draft = Draft(["Ann"], bots={1: "casual"}).deal().save(store)
    state = await tables.state(draft.code, draft.tokens[0])
    ann = Device(tables.app, None, token=draft.tokens[0])
    with refused("coach_busy"):
        await ann.ask("hint", code=draft.code)
    with refused("coach_busy"):
        await ann.ask(
            "tutor", {"version": state["version"], "move": state["view"]["legal"][0]}, code=draft.code
        )
    assert (await tables.state(draft.code))["helped"] == []


async def test_a_round_is_reviewed_once_and_off_the_event_loop(tables, store, monkeypatch):
    threads, paid, really_reviewed = [], [], coach._reviewed

    def reviewed(record):
        threads.append(threading.current_thread())
        return (yield from really_reviewed(record))

    monkeypatch.setattr(coach, "_reviewed", reviewed)
    code, review = won_by(store, 0, ["Ann", "Ben"], []).code, tables.app.coach.review_round
    at_once = await asyncio.gather(*(review(code, 1, Account(charge=paid.append)) for _ in range(5)))
    after_a_restart = await review_of(tables, code.lower(), 1, paid.append)
    assert len({*at_once, after_a_restart}) == 1
    assert len(threads) == 1 and threads[0] is not threading.current_thread()
    assert len(paid) == 1
