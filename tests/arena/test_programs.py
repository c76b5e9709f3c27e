"""Bots that are real processes, well and badly behaved."""

import shlex
import signal
import subprocess

import psutil
import pytest

from skipbo import Rules
from skipbo._arena import program as program_module
from skipbo._arena.rounds import WITHDRAWN
from skipbo._arena.schedule import Schedule
from skipbo._arena.tournament import run
from skipbo._engine.game import played_back
from skipbo._engine.record_file import record_from_file
from tests.support.docs import code_blocks
from tests.support.server import PATIENCE, SKIPBO, hear_ctrl_c, wait_for

RULES = Rules.preset("classic", stock=5)
HANGS_WITH_A_CHILD = """
    note(subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(200)"]).pid)
    time.sleep(200)
"""


def against_beginner(bot, games=6, jobs=1, **options):
    return run(Schedule([bot, "beginner"], RULES, games, **{"timeout": PATIENCE} | options), jobs)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("rules", [RULES, Rules(players=4, teams=True, stock=5, wild_discard=False)])
def test_the_manuals_example_bot_plays(program, rules):
    ((_, source),) = code_blocks("docs/build/arena.md", "python")
    report = run(Schedule([program(source), "beginner"], rules, games=20, timeout=PATIENCE), jobs=1)
    assert len(source.splitlines()) <= 20
    assert report.forfeits == ()
    assert report.bots[0].wins > 0


def test_a_built_in_bot_plays_the_same_through_both_ends_of_the_protocol(tmp_path):
    def moves(bot, folder):
        assert against_beginner(bot, games=4, records=folder).forfeits == ()
        return [path.read_text().partition('"moves"')[2] for path in sorted(folder.iterdir())]

    assert moves("cmd:" + shlex.join([*SKIPBO, "bot", "casual"]), tmp_path / "a") == moves(
        "casual", tmp_path / "b"
    )


def test_each_worker_keeps_one_process_and_ends_it(program, started):
    stays_on = program("""
        for line in sys.stdin:
            print(json.loads(line)["legal"][0].lower().replace("-", " "), end="\\r\\n", flush=True)
        time.sleep(200)
    """)
    assert against_beginner(stays_on, games=8, jobs=2).forfeits == ()
    assert len(started()) == 2
    assert all(map(has_ended, started()))


@pytest.mark.parametrize(
    ("source", "reason", "tries"),
    [
        ("sys.exit(3)", "exited with status 3 without answering", 1),
        ("os.kill(os.getpid(), 9)", "was ended by signal 9 without answering", 1),
        ("for _ in sys.stdin: print('hello', flush=True)", "answered nonsense: 'hello' is not a move", 3),
        ("for _ in sys.stdin: print(flush=True)", "answered nonsense: '' is not a move", 3),
        ("for _ in sys.stdin: os.write(1, b'\\xff\\x1b\\n')", "answered nonsense: '\ufffd\\x1b'", 3),
        ("os.write(1, b'x' * 5000); sys.stdin.read()", "answered nonsense: 'xxx", 3),
        ("for _ in sys.stdin: print('end', flush=True)", "played end, which is illegal: Discard a card", 3),
    ],
)
def test_a_broken_bot_forfeits_with_the_reason_and_is_then_withdrawn(program, started, source, reason, tries):
    report = against_beginner(program(source))
    first, withdrawal = report.forfeits
    assert first.reason.startswith(reason)
    assert (first.rounds, withdrawal.rounds, withdrawal.reason) == (tries, 6 - tries, WITHDRAWN)
    assert [(bot.wins, bot.forfeits) for bot in report.bots] == [(0, 6), (6, 0)]
    assert (len(started()), report.unfinished) == (tries, 0)


def test_a_bot_that_never_answers_forfeits(program):
    forgets_to_flush = program("for line in sys.stdin: print('end', end='')")
    report = against_beginner(forgets_to_flush, timeout=0.02)
    assert report.forfeits[0].reason.startswith("gave no answer in 0.12 s")


def test_a_first_answer_may_be_slow_but_a_later_hang_ends_the_bot_and_its_children(
    program, started, monkeypatch
):
    monkeypatch.setattr(program_module, "START_ALLOWANCE", 1000)
    hangs_later = program("""
        note(subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(200)"]).pid)
        time.sleep(0.3)
        print(json.loads(input())["legal"][-1], flush=True)
        time.sleep(200)
    """)
    report = against_beginner(hangs_later, games=2, timeout=0.1)
    assert report.forfeits[0].reason.startswith("gave no answer in 0.1 s")
    assert len(started()) == 4
    wait_for(lambda: all(map(has_ended, started())))


def test_a_bot_that_crashes_once_loses_only_that_round(program, started):
    crashes_once = program("""
        for line in sys.stdin:
            print(json.loads(line)["legal"][0], flush=True)
            if len(open("pids").readlines()) == 1:
                sys.exit(1)
    """)
    assert against_beginner(crashes_once).bots[0].forfeits == 1
    assert len(started()) == 2


def test_withdrawn_bots_do_not_win_each_others_forfeits(program):
    bots = [program("sys.exit(1)"), program("sys.exit(2)"), "beginner"]
    report = run(Schedule(bots, Rules(players=3), games=30), jobs=1)
    assert [bot.wins for bot in report.bots] == [0, 0, 30]


def test_the_other_sides_play_on_after_a_forfeit(program, tmp_path):
    bots, folder = [program("sys.exit(1)"), "casual", "beginner"], tmp_path / "records"
    broken, casual, beginner = run(Schedule(bots, Rules(players=3, stock=4), 12, records=folder), jobs=1).bots
    games = (played_back(record_from_file(path)) for path in folder.iterdir())
    firsts = [game.record()["names"][game.result.winners[0]] for game in games]
    assert (broken.wins, broken.forfeits, casual.wins + beginner.wins) == (0, 12, 12)
    assert casual.wins == firsts.count("casual") + firsts.count(bots[0]) / 2


@pytest.mark.parametrize(("stop", "jobs"), [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGTERM, 2)])
def test_stopping_the_arena_leaves_no_bot_running(program, started, stop, jobs):
    command = [*SKIPBO, "arena", program(HANGS_WITH_A_CHILD), "beginner", "--games=20"]
    command += ["--timeout=99", f"--jobs={jobs}"]
    # A test runner in the background ignores Ctrl-C, and its children would inherit that.
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c) as arena:
        wait_for(lambda: len(started()) == 2 * jobs)
        arena.send_signal(stop)
        assert arena.communicate(timeout=PATIENCE)[1] == b""
    assert arena.returncode == 128 + stop
    wait_for(lambda: all(map(has_ended, started())))
