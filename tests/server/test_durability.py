import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psutil
import pytest

from skipbo._tables.commands import play
from skipbo._tables.store import log
from tests.support.autoplayer import Autoplayer, check_nothing_lost_or_doubled
from tests.support.client import Api, accepted, good_move, refusal
from tests.support.planting import Draft
from tests.support.server import Server, clean_environment, run_skipbo, wait_for

KILLS = 50


@contextmanager
def respawning(server):
    """Yields a context manager that runs the server for the length of its block, and then kills it."""
    flags = ["serve", "--port", str(server.port), "--data", server.data, *server.flags]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    command = [sys.executable, Path(__file__).parents[1] / "support" / "respawn.py", *flags]
    with subprocess.Popen(command, bufsize=1, env=clean_environment(PYTHONSAFEPATH="1"), **pipes) as parent:

        @contextmanager
        def one_life():
            parent.stdin.write("\n")
            process = int(parent.stdout.readline())
            try:
                yield
            finally:
                os.kill(process, signal.SIGKILL)
                parent.stdout.readline()

        yield one_life


@pytest.mark.timeout(900)
def test_no_answered_move_is_lost_in_fifty_kills(tmp_path):
    rng, kills = random.Random(1), Counter()
    with ExitStack() as stack:
        server = stack.enter_context(closing(Server(tmp_path)))
        table = server.plant(bots={1: "casual", 3: "beginner"}, rules={"stock": 2}, target=10_000)
        one_life = stack.enter_context(respawning(server))
        store = stack.enter_context(server.open_store())
        pages = [stack.enter_context(Autoplayer(server.url, table.code, t)) for t in table.tokens.values()]
        page, moments = pages[0], ["a person's turn", "a bot's turn", "between rounds"]

        def moment(phase, turn):
            return moments[turn % 2 if phase == "playing" else 2]

        version = 0
        while kills.total() < KILLS or min(kills[name] for name in moments) < 5:
            aim = min(moments, key=lambda name: kills[name] * (2 if name == "between rounds" else 1))
            with one_life():
                wait_for(lambda v=version: page.state and page.state["version"] > v, "play to go on")
                for each in pages:
                    each.last_deal = 0 if aim == "between rounds" else None
                wait_for(lambda aim=aim: moment(page.state["phase"], page.state["view"]["turn"]) == aim, aim)
                time.sleep(rng.uniform(0, 0.003))  # to land at different points of a write
            for each in pages:
                each.last_deal = None
            with store.reading() as connection:
                on_disk = log.load(connection, table.code)
            store.engine.dispose()  # or it would keep the write-ahead log's index alive for the next server
            assert on_disk.version >= max(each.state["version"] for each in pages if each.state)
            version = on_disk.version
            kills[moment(on_disk.phase, on_disk.turn)] += 1

        with one_life():
            wait_for(lambda: page.state["version"] > version, "play to go on")
            for each in pages:
                each.stop()
            for each in pages:
                check_nothing_lost_or_doubled(each)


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
        "table_players.summary",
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
