import json
import re
import subprocess

import pexpect
import pytest

from skipbo import Game, Rules, make_bot
from tests.support.commands import run_in_process
from tests.support.server import PATIENCE, SKIPBO

ARENA = ("arena", "casual", "beginner", "--games", "4", "--jobs", "1", "--seed", "1")


def test_the_report_as_a_table():
    status, output, errors = run_in_process(*ARENA, "--stock", "5")
    assert (status, errors) == (0, "")
    assert re.search(r"^casual +[\d.]+% +[\d.]+% to [\d.]+% +0 +[\d.]+ +[\d.]+$", output, re.MULTILINE)
    assert re.search(r"4 rounds in [\d.]+ s, from seed 1: 0 blocked, 0 unfinished", output)


def test_the_report_as_json():
    report = json.loads(run_in_process(*ARENA, "--stock", "5", "--json").output)
    assert " ".join(report) == "rules seed games deals blocked unfinished seconds bots forfeits"
    keys = "name wins win_rate interval forfeits median_turn_ms p99_turn_ms smaller_search"
    assert " ".join(report["bots"][0]) == keys
    assert [bot["name"] for bot in report["bots"]] == ["casual", "beginner"]


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("", Rules()),
        ("--rules classic --players 5", Rules.preset("classic", players=5)),
        ("--teams --stock 3", Rules(players=4, teams=True, stock=3)),
        ("casual --teams --stock 3", Rules(players=6, teams=True, stock=3)),
        ("casual casual --teams --stock 3", Rules(players=4, teams=True, stock=3)),
        (
            "--stock 3,6 --start one --completed shuffle --discard required --first-turn-piles 2",
            Rules(stock=[3, 6], start="one", completed="shuffle", discard="required", first_turn_piles=2),
        ),
        ("--no-wild-discard --stock 3", Rules(stock=3, wild_discard=False)),
        ("--rules short --must-play ones", Rules.preset("short", must_play="ones")),
        ("--rules spite --wilds 0 --fill-discards", Rules.preset("spite", wilds=0, fill_discards=True)),
        ("--no-must-start --no-restart-waits", Rules(must_start=False, restart_waits=False)),
        ("--no-wild-on-wild --no-wild-completes", Rules(wild_on_wild=False, wild_completes=False)),
        ("--highest 9 --hand 4 --places 3 --copies 10", Rules(highest=9, hand=4, places=3, copies=10)),
    ],
)
def test_every_rule_option_is_a_flag(flags, rules):
    output = run_in_process(*ARENA, "--games", "1", "--json", *flags.split()).output
    assert json.loads(output)["rules"] == rules.to_dict()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["casual"], "give from 2 to 6 bots"),
        (["casual", "genius"], "there is no bot called 'genius'"),
        (["casual", "cmd:./no-such-program"], "./no-such-program was not found"),
        (["casual", "cmd:"], "write a command after cmd:"),
        (["casual", "cmd:'unclosed"], "no closing quotation"),
        (["casual"] * 3 + ["--players=2"], "3 bots do not fit 2 players"),
        (["casual"] * 5 + ["--teams"], "teams need four or six players"),
        (["casual", "casual", "--games=0"], "games must be at least 1"),
        (["casual", "casual", "--timeout=nan"], "the timeout must be more than 0"),
        (["casual", "casual", "--highest=13"], "highest must be a whole number from 8 to 12"),
        (["casual", "casual", "--stock=ten"], "write a number, or one for each seat"),
        (["casual", "casual", "--start=one"], "completed=restart needs start=any"),
        (["casual", "casual", f"--records={__file__}"], "cannot make the folder"),
    ],
)
def test_a_mistake_is_one_line(arguments, cause):
    status, output, errors = run_in_process("arena", *arguments)
    assert (bool(status), output, errors.count("\n")) == (True, "", 1)
    assert cause in errors


def test_a_forfeit_is_explained_beside_the_report():
    status, output, errors = run_in_process("arena", "casual", "cmd:false", "--games=2", "--jobs=1", "--json")
    assert (status, json.loads(output)["bots"][1]["forfeits"]) == (0, 2)
    assert "cmd:false forfeits 1 round, on deal 1: it exited with status 1 without answering" in errors


def test_a_terminal_shows_progress():
    arguments = [*SKIPBO[1:], *ARENA, "--stock", "5"]
    assert b"4/4" in pexpect.spawn(SKIPBO[0], arguments, timeout=PATIENCE, env={"TERM": "xterm"}).read()


@pytest.mark.parametrize(
    ("bad_line", "cause"),
    [
        (b"{", "this is not JSON"),
        (b"[" * 50_000, "this is not JSON"),
        (b"1" * 100_001, "the line is over 100,000 bytes"),
        (b"{}", 'the view has no "rules"'),
        (json.dumps(Game(seed=1).view(None).to_dict()).encode(), "there is no move to choose"),
    ],
    ids=["broken", "nested", "long", "empty", "spectator"],
)
def test_a_bot_answers_each_view_up_to_a_bad_line(bad_line, cause):
    view = Game(seed=1, starter=0).view(0)
    lines = b"\xef\xbb\xbf" + json.dumps(view.to_dict()).encode() + b"\r\n\n" + bad_line
    status, output, errors = run_in_process("bot", "casual", typed=lines)
    assert (status, output) == (1, f"{make_bot('casual').choose(view)}\n")
    assert errors.startswith(f"skipbo: line 3: {cause}")


def test_a_bot_leaves_quietly_when_its_input_ends():
    done = subprocess.run([*SKIPBO, "bot", "beginner"], input=b"", capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
