"""The real program in a pseudo-terminal of 80 by 24."""

import json
import re
import signal

from skipbo import Game, Rules
from tests.support.positions import position
from tests.support.terminal import Terminal, own_moves, saved_game

CTRL_C, CTRL_D = "\x03", "\x04"


def test_a_whole_round_survives_being_killed_halfway(tmp_path):
    game = Game(Rules(stock=5), seed=3, starter=0)
    moves = own_moves(game)
    with Terminal(tmp_path, "Ann", "beginner", "--stock", 5, "--seed", 3, "--starter", 1) as terminal:
        for _, move in zip(range(6), moves, strict=False):
            terminal.play(game.view(0), move)
        move = next(moves)
        terminal.until(lambda: terminal.shows(game.view(0)))
        for blue_green_or_red in (b"22;104;216", b"18;133;74", b"207;37;72"):
            assert b"48;2;" + blue_green_or_red in terminal.output
        terminal.child.kill(signal.SIGKILL)

    with Terminal(tmp_path) as terminal:
        terminal.until(lambda: re.search("Resume .* open rules: Ann and Juno", terminal.text))
        terminal.type("\r")
        terminal.play(game.view(0), move)
        for move in moves:
            terminal.play(game.view(0), move)
        terminal.until(f"{['Ann', 'Juno'][game.result.winners[0]]} wins {game.result.points} points.")
        terminal.type("k")
        terminal.until("skipbo replay skipbo-")
        terminal.type(CTRL_C)
        assert terminal.status() == 0

    (record,) = tmp_path.glob("skipbo-*.json")
    assert json.loads(record.read_text())["moves"] == game.record()["moves"]


def test_no_color_sends_no_colours_and_still_marks_the_targets(tmp_path):
    saved_game(tmp_path, position=position("classic", building="3|8", hand="4 7", turns=2))
    with Terminal(tmp_path, NO_COLOR="1") as terminal:
        terminal.until("Resume")
        terminal.until(lambda: terminal.screen.buffer[_row_of(terminal, "Resume")][10].underscore)
        terminal.type("\r")
        terminal.until("Your turn")
        terminal.type("1")
        terminal.until(lambda: "║  3  ║" in terminal.text and "│  8  │" in terminal.text)
        terminal.type(CTRL_C)
        assert terminal.status() == 0
        assert b"Your game is saved" in terminal.output
        styles = {
            code for codes in re.findall(rb"\x1b\[([\d;]*)m", terminal.output) for code in codes.split(b";")
        }
        assert styles <= {b"", b"0", b"1", b"2", b"4", b"7", b"39", b"49"}


def test_plain_hides_the_last_hand_and_saves_on_ctrl_c_and_at_the_end_of_input(tmp_path):
    with Terminal(
        tmp_path, "--plain", "Ann", "Ben", "--rules", "classic", "--seed", 3, "--starter", 1
    ) as terminal:
        terminal.until("Pass the keyboard to Ann")
        assert "Your hand" not in terminal.text
        terminal.type("\r")
        terminal.until("Your turn, Ann")
        terminal.type(f"h{Game(Rules.preset('classic'), 3, 0).view(0).hand[0]} d1\r")
        terminal.until("Pass the keyboard to Ben")
        assert "Your hand" not in terminal.text
        terminal.type(CTRL_C)
        assert terminal.status() == 130
        assert "Your game is saved" in terminal.text

    with Terminal(tmp_path, "--resume", TERM="dumb") as terminal:
        terminal.until("Pass the keyboard to Ben")
        terminal.type(CTRL_D)
        assert terminal.status() == 0
        assert b"\x1b" not in terminal.output


def _row_of(terminal, text):
    return next(y for y, line in enumerate(terminal.lines) if text in line)
