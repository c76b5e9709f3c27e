import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from skipbo._tables.commands import play
from tests.support.autoplayer import Autoplayer
from tests.support.client import Api, accepted, good_move, refusal
from tests.support.killing import kill_during_play
from tests.support.planting import Draft
from tests.support.server import Server, run_skipbo, wait_for


@pytest.mark.timeout(900)
def test_no_answered_move_is_lost_in_fifty_kills(tmp_path):
    kills, moves = kill_during_play(tmp_path, 50, seed=1)
    assert (kills.total() >= 50, moves > 50) == (True, True)


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.data / "skipbo.db")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(server):
    """The system refuses every write that the process makes to a file. Needs Linux."""
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("fault", [locked_database, full_disk])
def test_a_failed_write_refuses_the_move_and_play_goes_on_afterwards(own_server, fault):
    with Api(own_server.url) as api:
        ann, ben = api.seats(own_server.plant())
        (solo,) = api.seats(own_server.plant(["Ann"], bots={1: "casual"}, starter=1))
        with ben.live() as page:
            before = ann.state()
            with fault(own_server):
                answer = ann.post("/moves", version=before["version"], move=good_move(before))
                assert refusal(answer) == (503, "storage_unavailable")
                assert ann.state() == before
                assert solo.state()["moves"] == 0  # This wakes its bot, which has to try again by itself.
            moved = ann.move()
            assert (page.next()["version"], moved["moves"]) == (before["version"] + 1, 1)
        solo.wait(lambda state: state["view"]["turn"] == 0)
        own_server.restart()
        assert ann.state()["view"] == moved["view"]


def test_one_damaged_table_does_not_stop_the_others(api, server):
    broken, sound = server.plant(play_out=5), server.plant()
    with closing(sqlite3.connect(server.data / "skipbo.db", timeout=30)) as database, database:
        database.execute("UPDATE entries SET data = x'ff00' WHERE code = ? AND seq = 5", [broken.code])
    assert refusal(api.seat(broken.code).get()) == (500, "table_damaged")
    assert f"Table {broken.code} is damaged" in server.output
    assert api.seats(sound)[0].move()["moves"] == 1


@pytest.mark.parametrize(
    "column",
    [
        "entries.data",
        "entries.kind",
        "entries.at",
        "entries.progress",
        "occupants.summary",
        "rounds.record",
        "rounds.finished",
        "round_seats.name",
    ],
)
def test_a_corrupt_row_spoils_no_list_and_puts_no_text_in_the_log(api, server, column):
    player, (table, name) = f"corrupt {column}", column.split(".")
    drafts = [Draft(["Hidden Name", "Ben"], players=[player], rules={"stock": 1}, target=500) for _ in "12"]
    broken, sound = (server.save(draft.do(0, play.say, "hidden words").deal().play_out()) for draft in drafts)
    with closing(sqlite3.connect(server.data / "skipbo.db", timeout=30)) as database, database:
        garbled = f"CAST(x'ff' || 'Hidden Name' || {name} AS TEXT)"
        database.execute(f"UPDATE {table} SET {name} = {garbled} WHERE code = ?", [broken.code])
    for path in ("/api/games", "/api/history", "/api/history/export"):
        games = accepted(api.http.get(path, headers={"X-Player": player}))["games"]
        assert sound.code in [game["code"] for game in games]
    for path in ("", "/records/1", "/replays/1"):
        answer = api.seat(broken.code).get(path)
        assert answer.is_success or refusal(answer) == (500, "table_damaged")
    assert "hidden" not in server.output.lower()


def test_a_backup_made_during_play_restores_a_game_that_goes_on(server, tmp_path):
    table = server.plant(["Ann"], bots={1: "casual"}, target=10_000)
    with Autoplayer(server.url, table.code, table.tokens[0]) as page:
        wait_for(lambda: page.told)
        before = page.state["version"]
        done = run_skipbo("backup", tmp_path / "cöpy one", "--data", server.data)
        assert (done.returncode, done.stdout.split()[0]) == (0, "Copied"), done.stderr
        wait_for(lambda: page.state["version"] > before)
    assert [path.name for path in (tmp_path / "cöpy one").iterdir()] == ["skipbo.db"]

    with (
        Server(tmp_path / "cöpy one") as restored,
        Autoplayer(restored.url, table.code, table.tokens[0]) as page,
    ):
        version = page.player.state()["version"]
        assert version >= before
        wait_for(lambda: page.state and page.state["version"] > version)

    again = run_skipbo("backup", tmp_path / "cöpy one", "--data", server.data)
    assert (again.returncode, "already holds games" in again.stderr) == (1, True)
