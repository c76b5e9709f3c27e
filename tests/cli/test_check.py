import time
from contextlib import closing

import pytest
import sqlalchemy as sa

from skipbo._store import listing, log, occupants, standings
from skipbo._store.database import Store
from skipbo._tables.commands import play
from skipbo._tables.model.keys import Caller
from tests.support.planting import Draft
from tests.support.server import run_skipbo
from tests.support.tables import refused

pytestmark = pytest.mark.slow


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def place(request, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    with closing(Store.at_url(url) if url else Store.in_folder(tmp_path)) as store:
        yield (
            store,
            lambda *flags: run_skipbo(
                "check", "--data", tmp_path, *flags, *(["--database", url] * bool(url))
            ),
        )


def spoil(store, statement, draft, **values):
    with store.writing() as connection:
        assert connection.execute(sa.text(statement), {"code": draft.code, **values}).rowcount


def load(store, draft):
    with store.reading() as connection:
        return log.load(connection, draft.code)


def two_rounds():
    return Draft(["Secret Ann", "Ben"], players=["key"], rules={"stock": 2}, target=500).deal().play_out()


def test_damaged_tables_are_named_backed_up_and_cut_back_to_go_on(place, tmp_path):
    store, check = place
    sound, move, checkpoint, listed = (two_rounds().save(store) for _ in range(4))
    assert (check().returncode, check("--repair").stdout) == (0, "Checked 4 tables: 0 damaged.\n")
    ended = checkpoint.table
    checkpoint.do(0, play.ready).play_out(2).save(store)
    garble = "UPDATE entries SET data = '{\"Secret' WHERE code = :code AND seq = :seq"
    spoil(store, garble, move, seq=move.table.seq - 1)
    spoil(store, garble, checkpoint, seq=ended.seq + 1)
    spoil(store, "UPDATE occupants SET summary = '[' WHERE code = :code", listed)

    found = check()
    assert found.returncode == 1
    assert [draft.code in found.stdout for draft in (sound, move, checkpoint, listed)] == [
        False,
        True,
        True,
        True,
    ]
    assert "Secret" not in found.stdout + found.stderr
    with refused("table_damaged"):
        load(store, move)

    assert check("--repair").returncode == 0
    assert (load(store, move).seq, load(store, checkpoint).scores) == (move.table.seq - 2, ended.scores)
    with store.reading() as connection:
        assert len(listing.of_device(connection, Caller("key"), 9, time.time()).games) == 4
    move.table = load(store, move)
    move.play_out().save(store)  # The round ends, and is kept, a second time.
    assert check().stdout == "Checked 4 tables: 0 damaged.\n"
    (backup,) = tmp_path.glob("before-repair-*")
    with closing(Store.in_folder(backup)) as old, refused("table_damaged"):
        load(old, move)
    with closing(Store.in_folder(backup)) as old, old.reading() as connection:
        assert len(occupants.working_tokens(connection, move.code)) == 2


def test_a_game_that_is_cut_back_counts_once_and_has_its_deadline_again(place):
    store, check = place
    draft = Draft(timer=86400).deal().play_out(2).do(0, play.resign).save(store)
    spoil(
        store, "UPDATE entries SET data = '{' WHERE code = :code AND seq = :seq", draft, seq=draft.table.seq
    )
    assert check("--repair").returncode == 0
    draft.table = load(store, draft)
    with store.reading() as connection:
        assert standings.of_table(connection, draft.table, 0) == []
        assert listing.due(connection, draft.table.at + 86400, 9) == [draft.code]
    draft.do(1, play.resign).save(store)
    with store.reading() as connection:
        won = [
            (row["name"], row["won"], row["games"]) for row in standings.of_table(connection, draft.table, 0)
        ]
    assert won == [("Ann", 1, 1), ("Ben", 0, 1)]


def test_what_cannot_be_repaired_is_named_and_left_alone(place, tmp_path):
    store, check = place
    hopeless, record = two_rounds().save(store), two_rounds().save(store)
    spoil(store, "UPDATE entries SET data = '' WHERE code = :code", hopeless)
    spoil(store, "UPDATE rounds SET record = '{}' WHERE code = :code", record)
    done = check("--repair")
    assert done.returncode == 1
    assert f"{hopeless.code}: no part of its log" in done.stdout
    assert f"{record.code}: the record of round 1" in done.stdout
    assert not list(tmp_path.glob("before-repair-*"))


def test_a_folder_without_games_is_not_given_any(tmp_path):
    done = run_skipbo("check", "--data", tmp_path)
    assert (done.returncode, "There are no games" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])
