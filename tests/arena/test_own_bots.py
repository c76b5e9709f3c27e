"""Bots that are Python: objects given to `arena`, and classes named on the command line."""

import json
import re
import runpy
import sys

import pytest

from skipbo import Game, Rules, SkipBoError, arena, make_bot
from skipbo._arena import rounds
from skipbo._arena.entrants import RandomBot
from tests.support.commands import run_in_process
from tests.support.docs import ROOT
from tests.support.server import run_skipbo

SHORT = Rules(stock=4)
QUICK = ("--stock=4", "--games=6", "--seed=1", "--json")
MODULE = """
from skipbo import make_bot
print("loading")
class Chatty:
    def choose(self, view):
        print("thinking")
        return make_bot("casual").choose(view)
class Broken:
    def choose(self, view):
        return view.legal[999]
class Needy(Chatty):
    def __init__(self, depth): ...
class Empty: ...
class Stubborn:
    def choose(self, view):
        return "end"
class Leaving:
    def choose(self, view):
        raise SystemExit(0)
class Vanishing:
    def choose(self, view):
        __import__("os")._exit(0)
"""


class Answering:
    def __init__(self, answer):
        self.choose = answer


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(MODULE)
    (tmp_path / "faulty.py").write_text("\nimport no_such_package")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield
    sys.modules.pop("my_bots", None)


def untimed(report):
    bots = [{key: value for key, value in bot.items() if not key.endswith("_ms")} for bot in report["bots"]]
    return report | {"seconds": 0, "bots": bots}


def test_python_gives_the_commands_report():
    seen = []
    mine = Answering(lambda view: seen.append(view.seat) or make_bot("casual").choose(view))
    report = arena({"mine": mine, "beginner": make_bot("beginner")}, SHORT, games=6, seed=1)
    command = json.loads(run_in_process("arena", "mine=casual", "beginner", "--jobs=1", *QUICK).output)
    assert untimed(report.to_dict()) == untimed(command)
    assert set(seen) == {0, 1}
    assert repr(report).splitlines()[1].startswith("mine ")


def test_a_built_in_bot_is_entered_by_its_name_and_so_can_play_compiled(monkeypatch):
    entered, make_player = [], rounds.make_player
    monkeypatch.setattr(
        rounds, "make_player", lambda bot, *rest: entered.append(bot) or make_player(bot, *rest)
    )
    arena({"a": make_bot("casual"), "b": "random"}, SHORT, games=1)
    assert entered == ["casual", "random"]


def test_without_rules_each_bot_has_a_seat_and_the_seed_is_reported():
    bots = dict.fromkeys("abc", "beginner")
    report = arena(bots, games=1).to_dict()
    assert report["rules"] == Rules(players=3).to_dict()
    assert untimed(arena(bots, games=1, seed=report["seed"]).to_dict()) == untimed(report)


def test_two_objects_play_as_two_teams():
    report = arena({"a": RandomBot(), "b": "casual"}, Rules(players=4, teams=True, stock=2), 1).to_dict()
    assert (report["games"], [bot["name"] for bot in report["bots"]]) == (2, ["a + a", "b + b"])


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (lambda view: None, "returned None from choose, not one of view.legal"),
        (lambda view: view.legal, "returned a list from choose"),
        (lambda view: "pass", "answered nonsense: 'pass' is not a move"),
        (lambda view: "D1-B1", "played D1-B1, which is illegal: Discard pile 1 is empty"),
        (
            lambda view: view["legal"],
            "raised TypeError: 'View' object is not subscriptable (test_own_bots.py, line",
        ),
    ],
)
def test_a_broken_bot_forfeits_and_the_report_shows_why(answer, reason):
    report = arena({"mine": Answering(answer), "casual": "casual"}, SHORT, games=10)
    assert [bot["wins"] for bot in report.to_dict()["bots"]] == [0, 10]
    assert f"deal 1: it {reason}" in str(report)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([[RandomBot(), "casual"]], "bots must be a dict"),
        ([{"a": "casual"}], "of 2 to 6 bots"),
        ([{"a": RandomBot, "b": "casual"}], r"not a class: write RandomBot\(\)"),
        ([{"a": lambda view: None, "b": "casual"}], r"needs a method choose\(view\)"),
        ([{1: "casual", 2: "casual"}], "name must be text"),
        ([{"a": "genius", "b": "casual"}], "no bot called 'genius'"),
        ([dict.fromkeys("ab", "casual"), "classic"], "rules must be a Rules"),
        ([dict.fromkeys("abc", "casual"), SHORT], "3 bots do not fit 2 players"),
        ([dict.fromkeys("ab", "casual"), SHORT, 1e3], "games must be a whole number"),
        ([dict.fromkeys("ab", "casual"), SHORT, 2, "x"], "seed must be a whole number"),
    ],
)
def test_a_mistake_in_python_is_named(arguments, cause):
    with pytest.raises(SkipBoError, match=cause):
        arena(*arguments)


def test_random_picks_evenly_and_the_same_for_the_same_view():
    views = [Game(Rules.preset("classic"), seed, starter=0).view(0) for seed in range(300)]
    places = [view.legal.index(RandomBot().choose(view)) / (len(view.legal) - 1) for view in views]
    assert (min(places), max(places), sum(places) / 300) == (0, 1, pytest.approx(0.5, abs=0.06))
    assert all(RandomBot().choose(view) == RandomBot().choose(view) for view in views)


@pytest.mark.slow
def test_a_class_plays_in_the_workers_and_its_prints_stay_out_of_the_report(module):
    done = run_skipbo("arena", "casual=my_bots:Chatty", "random", "--jobs=2", *QUICK)
    expected = run_in_process("arena", "casual", "random", "--jobs=1", *QUICK).output
    assert untimed(json.loads(done.stdout)) == untimed(json.loads(expected))
    assert "thinking" in done.stderr


def test_names_reach_the_records_and_a_command_keeps_its_own_equals_signs(tmp_path):
    bots = "Ann B=casual", "cmd:false --a=b"
    report = json.loads(run_in_process("arena", *bots, "--jobs=1", "--records", tmp_path, *QUICK).output)
    names = json.loads((tmp_path / "deal-1-1.json").read_text())["names"]
    assert names == [bot["name"] for bot in report["bots"]] == ["Ann B", "cmd:false --a=b"]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("nowhere:Bot", "no module nowhere is in"),
        ("my_bots.py:Chatty", "write bots.mine:Mine"),
        ("./my_bots:Chatty", "write bots.mine:Mine"),
        ("my_bots:", "write bots.mine:Mine"),
        ("my_bots", "choose from random, novice, beginner"),
        ("my_bots:chatty", "has no class chatty"),
        ("my_bots:Empty", "Empty has no method choose"),
        ("faulty:Bot", "raised ModuleNotFoundError: No module named 'no_such_package' (faulty.py, line 2)"),
    ],
)
@pytest.mark.parametrize("command", [("arena", "casual"), ("bot",)])
def test_a_class_that_cannot_be_loaded_is_one_line(module, command, bot, cause):
    status, output, errors = run_in_process(*command, bot)
    (line,) = errors.removeprefix("loading\n").splitlines()
    assert (status, output, cause in line) == (1, "", True)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("Broken", "raised IndexError: tuple index out of range (my_bots.py, line 10)"),
        ("Needy", "raised TypeError: Needy.__init__() missing 1 required"),
        ("Leaving", "raised SystemExit: 0 (my_bots.py, line 19)"),
        ("Stubborn", "played end, which is illegal: "),
    ],
)
def test_a_class_that_fails_forfeits_in_the_arena_and_stops_the_bot_command(module, bot, cause):
    status, _, errors = run_in_process("arena", f"x=my_bots:{bot}", "casual", "--jobs=1", *QUICK)
    assert (status, f"deal 1: it {cause}" in errors) == (0, True)
    assert ("return view.legal[999]" in errors) == (bot == "Broken")
    view = json.dumps(Game(seed=1, starter=0).view(0).to_dict()).encode()
    status, _, errors = run_in_process("bot", f"x=my_bots:{bot}", typed=view)
    assert (status, f"skipbo: x {cause}" in errors) == (1, True)


@pytest.mark.slow
def test_a_worker_that_a_class_ends_gives_no_report(module):
    done = run_skipbo("arena", "my_bots:Vanishing", "random", "--jobs=2", *QUICK)
    assert (done.returncode, done.stdout, "does a bot end its process?" in done.stderr) == (1, "", True)


def test_objects_are_never_compared():
    class Weighted(RandomBot):
        def __eq__(self, other):
            raise ValueError("as a dataclass that holds an array does")

    bots = {name: Weighted() for name in "abcd"}
    assert arena(bots, Rules(players=4, teams=True, stock=1), 1, seed=1).to_dict()["games"] == 4


def test_a_class_answers_the_line_protocol(module):
    view = Game(seed=1, starter=0).view(0)
    answer = run_in_process("bot", "my_bots:Chatty", typed=json.dumps(view.to_dict()).encode())
    assert answer == (0, f"{make_bot('casual').choose(view)}\n", "loading\nthinking\n")


@pytest.mark.slow
def test_the_monte_carlo_example_plays(monkeypatch, capsys):
    example = ROOT / "examples" / "monte_carlo.py"
    monkeypatch.setattr(sys, "argv", [str(example), "--games=2"])
    runpy.run_path(str(example), run_name="__main__")
    printed = capsys.readouterr()
    assert re.search(r"^monte carlo +[\d.]+% +\S+ to \S+ +0 ", printed.out, re.MULTILINE)
    assert (printed.out.endswith("0 blocked, 0 unfinished.\n"), printed.err) == (True, "")
    assert len(example.read_text().splitlines()) < 60
