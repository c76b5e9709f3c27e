"""What `skipbo play` makes of its arguments."""

from pathlib import Path

import pytest

from skipbo import Rules
from skipbo._tables.model.settings import Settings
from skipbo._terminal.new_game import NewGame, own_name
from tests.support.commands import run_in_process


@pytest.mark.parametrize(
    ("players", "options", "seated"),
    [
        ([], {}, [own_name(), "casual"]),
        (["expert"], {"players": 3}, [own_name(), "expert", "expert"]),
        (["Ann", "Ben"], {}, ["Ann", "Ben"]),
        (["strong", "Ann"], {"stock": [5, 5, 9]}, ["strong", "Ann", "strong"]),
        (["Ann", "beginner", "Ben"], {"teams": True}, ["Ann", "beginner", "Ben", "beginner"]),
    ],
)
def test_bots_fill_the_seats_left_over(players, options, seated):
    assert list(NewGame.filled(players, options).players) == seated


def test_a_bot_may_sit_first(tmp_path):
    told = run_in_process(
        "play", "--data", tmp_path, "beginner", "Ann", "--stock", "5,9", "--starter", 2
    ).output
    assert "Juno (beginner): stock" in told
    assert "on top, 9 left" in told.partition("Your stock")[2]


def test_the_settings_that_the_first_release_wrote_still_open():
    plan = NewGame.last_used(Path(__file__).with_name("stored"))
    assert plan == NewGame(("Ann", "strong"), Rules.preset("classic"), Settings(target=250, hints=True))


@pytest.mark.parametrize("kept", ["", "[]", '{"players": [1, 2], "rules": {}, "target": null, "hints": 0}'])
def test_damaged_settings_give_way_to_the_defaults(tmp_path, kept):
    (tmp_path / "last-game.json").write_text(kept)
    assert NewGame.last_used(tmp_path) == NewGame.filled()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("expret", "did you mean expert?"),
        ("Expert", "did you mean expert?"),
        ("Ann Ann", "each person needs a different name"),
        ("A\x1bnn", "no control codes"),
        ("A B C --players 2", "3 players do not fit 2 seats"),
        ("A B C D E F G", "players"),
        ("--teams --players 3", "teams need four or six players"),
        ("--starter 3", "a seat from 1 to 2"),
        ("--starter 0", "a seat from 1 to 2"),
        ("--seed -1", "seed"),
        ("--target 0", "--target"),
        ("--rounds 51", "1 to 50"),
        ("--minutes 0", "1 to 240"),
        ("--scoring golf", "cards_left"),
        ("--match --rounds 3", "a target or a number of rounds, not both"),
        ("--resume --minutes 5", "a saved game keeps its players and rules"),
        ("--join KM4TXA --scoring winner", "the host sets up the game"),
        ("--resume", "no saved game"),
        ("--resume --rules classic", "a saved game keeps its players and rules"),
        ("--join KM4TXA", "whole link"),
        ("--join KM4TXA --teams", "the host sets up the game"),
    ],
)
def test_a_bad_wish_gets_one_line(tmp_path, arguments, cause):
    status, output, errors = run_in_process("play", "--data", tmp_path, *arguments.split())
    assert status != 0
    assert (output, errors.count("\n")) == ("", 1)
    assert cause in errors


def test_a_data_folder_that_cannot_be_used_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    status, _, errors = run_in_process("play", "--data", tmp_path / "file")
    assert (status, errors.count("\n")) == (1, 1)
    assert "as the data folder" in errors
