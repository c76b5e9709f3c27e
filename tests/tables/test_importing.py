"""Opening an exported history again, on both databases."""

import json
from pathlib import Path

import pytest

from skipbo._tables.commands import absence, play
from tests.support.planting import Draft
from tests.support.tables import refused
from tests.tables.past_rounds import (
    delete,
    exported,
    games_in,
    history_of,
    imported,
    won_by,
)

pytestmark = pytest.mark.anyio

RELEASED = json.loads(Path(__file__).with_name("stored").joinpath("histories/export.json").read_text())[
    "games"
]


def but_for(games, *keys):
    return [{key: value for key, value in game.items() if key not in keys} for game in games]


async def test_a_history_comes_back_the_same_once_and_can_be_deleted_again(tables, store):
    Draft(["Ann"], bots={1: "casual"}, players=["ann"], rules={"stock": 2}).deal().do(
        0, play.take_hint
    ).play_out().save(store)
    left = Draft(["Sam", "Ann"], players=["sam", "ann"], rules={"stock": 2}).deal(3, 1).do(1, absence.leave)
    while (turn := left.table.turn) is not None:
        left.append(play.bot_move(left.table, turn, left.table.round.game.legal_moves()[0]))
    left.save(store)
    won_by(store, 0, ["Ann", "Sam"], ["ann", "sam"], at=1e9)
    won_by(store, 1, ["Ann", "Sam", "Cat"], ["ann", "other sam"], bots={3: "casual"}, teams=True)
    games, before = await exported(tables, "ann"), games_in(store)

    assert await imported(tables, "ann", games) == [False] * 4
    assert await imported(tables, "copy", games * 2) == [True] * 4 + [False] * 4
    old, new = [await history_of(tables, key).overview() for key in ("ann", "copy")]
    old_id, new_id = (found["games"][0]["person"] for found in (old, new))
    assert str(but_for([new], "games")).replace(new_id, old_id) == str(but_for([old], "games"))
    assert but_for(await exported(tables, "copy"), "code", "person") == but_for(games, "code", "person")
    assert (await history_of(tables, "sam").overview())["rounds"] == 2

    await delete(tables, "copy")
    assert games_in(store) == before


async def test_a_released_export_opens_whole(tables):
    assert all(await imported(tables, "ann", RELEASED))
    found = await history_of(tables, "ann").overview()
    for key in ("finished", "won", "points", "helped", "stood_in", "rules", "record"):
        assert [game[key] for game in await exported(tables, "ann")] == [game[key] for game in RELEASED]
    assert (found["rounds"], found["won"]) == (3, 2)  # A stand-in won the fourth.
    assert (await tables.state(found["games"][0]["code"]))["phase"] == "over"


@pytest.mark.parametrize(
    "fault",
    [
        {"seat": 2},
        {"seat": -1},
        {"seats": [{"name": "Ann"}]},
        {"seats": [{"name": "Ann", "bot": "casual"}, {"name": "Ben"}]},
        {"seats": [{"name": "Ann"}, {"name": "Ben", "bot": "oracle"}]},
        {"record": {}},
        {"record": {**RELEASED[0]["record"], "moves": RELEASED[0]["record"]["moves"][:-1]}},
        {"record": {**RELEASED[0]["record"], "stand_in_moves": [999]}},
    ],
)
async def test_a_bad_game_is_refused_and_leaves_nothing(tables, store, fault):
    with refused("bad_record"):
        await imported(tables, "ann", [{**RELEASED[0], **fault}])
    assert games_in(store).strip("[], ") == ""
