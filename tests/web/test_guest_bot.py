"""`skipbo bot --join`: someone's own bot, at a table with a person."""

import shlex
import signal
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import play_round
from tests.support.client import Api
from tests.support.server import PATIENCE, SKIPBO, clean_environment, hear_ctrl_c

MODULE = """
from skipbo import make_bot
class Mine:
    def choose(self, view):
        return make_bot("beginner").choose(view)
"""


@contextmanager
def guest(folder, bot, link):
    (folder / "my_bot.py").write_text(MODULE)
    command = [*SKIPBO, "bot", bot, "--join", link, "--data", folder]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, cwd=folder, env=clean_environment(), preexec_fn=hear_ctrl_c, **pipes
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def seated(state):
    return state["seats"][1] and state["seats"][1]["present"]


def test_a_person_plays_their_own_class_in_the_browser(server, api, device, tmp_path):
    ann = api.create("Ann", rules={"stock": 3}, starter=1)  # or Ann could win before the bot has a turn
    link = f"{server.url}/t/{ann.code}"
    tab = device().open(f"{link}#{ann.token}")
    with guest(tmp_path, "my_bot:Mine", link) as bot:
        assert ann.wait(seated)["seats"][1]["name"] == "Mine"
        tab.press("Deal for 2 players")
        ann.wait(lambda state: state["view"])
        state = play_round([(tab, ann)])
        assert 1 in {event["seat"] for event in ann.get("/log").json()["events"]}
        assert not state["seats"][1]["ready"]
        tab.press("Rematch")
        ann.wait(lambda state: state["deal"] == 2)
        expect(tab.board).to_contain_text("Mine")
        bot.send_signal(signal.SIGINT)
        output, errors = bot.communicate(timeout=PATIENCE)
    assert (bot.returncode, errors.strip()) == (130, "")
    assert "Mine has a seat, and waits for the deal." in output
    assert "Round 1 goes to " in output


def test_a_program_plays_on_after_a_restart_of_the_server_or_of_itself(own_server, tmp_path):
    program = "Robo=cmd:" + shlex.join([*SKIPBO, "bot", "beginner"])
    with Api(own_server.url) as api:
        ann = api.create("Ann", rules={"preset": "classic", "stock": 8})
        link = f"{own_server.url}/t/{ann.code}"
        with guest(tmp_path, program, link):
            assert ann.wait(seated)["seats"][1]["name"] == "Robo"
            ann.do("/start", starter=0)
            own_server.kill()
            own_server.start()
            ann.finish_turn()
            ann.wait(lambda state: state["view"]["turns"] == 2)
        ann.finish_turn()
        with guest(tmp_path, program, link):
            ann.wait(lambda state: state["view"]["turns"] == 4)


def test_a_bot_in_the_owners_seat_plays_a_match_through(server, api, tmp_path):
    ann = api.create("Ann", rules={"stock": 2}, bots={"1": "beginner"}, rounds=2, deal=True)
    with guest(tmp_path, "casual", f"{server.url}/t/{ann.code}#{ann.token}"):
        assert ann.wait(lambda state: state["phase"] == "over")["deal"] == 2


@pytest.mark.parametrize(
    ("bot", "seat", "cause"),
    [("casual", None, "that table has no open seat"), ("cmd:false", 0, "cmd:false exited with status 1")],
)
def test_a_bot_that_cannot_play_says_why(server, tmp_path, bot, seat, cause):
    with guest(tmp_path, bot, server.plant().link(seat)) as process:
        errors = process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, errors.count("\n"), cause in errors) == (1, 1, True)
