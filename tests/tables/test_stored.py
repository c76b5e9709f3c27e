"""Databases written by each release, which every later one must open. Add to stored/, and change nothing."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from skipbo._engine.game import Game
from skipbo._tables import play
from skipbo._tables.coaching import Coaching
from skipbo._tables.history import History
from skipbo._tables.service import Tables
from skipbo._tables.state import log_of
from skipbo._tables.store.database import FILE_NAME, Store


def holds(actual, expected):
    """Equal, but for keys that have been added since."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


@pytest.mark.anyio
@pytest.mark.parametrize(
    "dump", sorted(Path(__file__).parent.glob("stored/*.sql")), ids=lambda path: path.stem
)
async def test_its_games_open_as_they_were_and_go_on(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(dump.read_text())
    async with Tables(Store.in_folder(tmp_path)) as tables:
        for stored in json.loads(dump.with_suffix(".json").read_text()):
            code, token = stored["state"]["code"], stored["token"]
            state = await tables.state(code, token)
            assert holds(state, stored["state"])
            assert holds(log_of(await tables.table(code)), stored["log"])
            for row in state["sheet"]:
                assert Game.from_record(await tables.record(code, row["deal"])).result.points == row["points"]
            for deal, review in stored.get("reviews", {}).items():
                kept = await Coaching(tables).review(code, int(deal), lambda _: pytest.fail("made again"))
                assert holds(json.loads(kept), review)
            for key, overview in stored.get("histories", {}).items():
                assert holds(await History(tables, key).overview(), overview)
            moved = await tables.act(code, token, play.move, state["version"], state["view"]["legal"][0])
            assert moved["moves"] == state["moves"] + 1
