"""The line-by-line game."""

import subprocess

import pytest

from skipbo import Game, Rules
from skipbo._bots.compiled import loader
from tests.support.commands import run_in_process
from tests.support.docs import code_blocks
from tests.support.positions import position
from tests.support.server import PATIENCE, SKIPBO
from tests.support.terminal import own_moves, saved_game


@pytest.fixture
def play(tmp_path):
    def run(*arguments, typed=()):
        lines = b"".join((line if isinstance(line, bytes) else f"{line}".encode()) + b"\n" for line in typed)
        finished = run_in_process("play", "--data", tmp_path, *arguments, typed=lines)
        assert (finished.status, finished.errors) == (0, "")
        return finished.output

    return run


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("--rules classic --stock 4", Rules.preset("classic", stock=4)),
        (
            "--stock 2,3,2,3 --teams --no-wild-discard",
            Rules(players=4, stock=(2, 3, 2, 3), teams=True, wild_discard=False),
        ),
        ("--players 6 --stock 3 --completed shuffle", Rules(players=6, stock=3, completed="shuffle")),
        ("--rules short --must-play ones", Rules.preset("short", must_play="ones")),
        ("--rules spite --stock 4 --fill-discards", Rules.preset("spite", stock=4, fill_discards=True)),
    ],
)
def test_a_piped_round_ends_as_the_engine_says(play, flags, rules):
    game = Game(rules, seed=5, starter=1)
    moves = list(own_moves(game))
    told = play("Ann", "beginner", *flags.split(), "--seed", 5, "--starter", 2, typed=moves)
    assert told.count("Your turn.") == len(moves)
    assert f" {game.result.points} points.\nType next for a rematch" in told
    assert told.isascii()
    assert "\x1b" not in told


def test_the_manuals_example_is_what_happens(play):
    ((_, example),) = code_blocks("docs/play/terminal.md", "console")
    command, *lines = example.splitlines()
    typed = lines.pop(-2)
    assert play(*command.split()[3:], typed=[typed]).splitlines()[: len(lines)] == lines


def test_a_match_goes_on_after_a_break(play, tmp_path):
    game = Game(Rules(stock=2), seed=5, starter=0)
    play("Ann", "beginner", "--stock", 2, "--match", "--seed", 5, "--starter", 1, typed=list(own_moves(game)))
    told = play(typed=["what?", "", "next", "score"])
    assert told.count("Press Enter to resume game 1, or type new.") == 2
    assert "Type next for the next round" in told
    assert f"Round 1: {game.result.points} to " in told.partition("Round 2 is dealt.\nJuno ")[2]


def test_a_new_game_leaves_the_saved_one_alone(play, tmp_path):
    saved_game(tmp_path, ["Old Ann"])
    assert "Skip-Bo, open rules: Old Ann" not in play(typed=["new"])
    assert "Skip-Bo, open rules: Old Ann" in play(typed=["2"])


def test_house_rules_are_told_and_the_prompt_says_what_is_owed(play, tmp_path):
    rules = Rules.preset("spite", must_play="ones", fill_discards=True, highest=11, hand=3)
    saved_game(tmp_path, position=position(rules, hand="1 7", discards="5||6", turns=2))
    told = play("--resume", typed=["rules", "h7 d2", "h1 b4", "hint", "h1 b3", "moves", "h7 d1"])
    for sentence in (
        "Building: B1 needs 1, B2 needs 1, B3 needs 1.",
        "Your turn. Play your 1 first.",
        "your hand is filled to three",
        "A deck has 8 each of the numbers 1 to 11, and 8 wilds.",
        "There are only 3 building piles at this table.",
        "Hint: H1-B1",
        "Discard: H7 on D2 or D4, as in H7-D2.",
        "Discard on an empty pile first.",
    ):
        assert sentence in told


def test_mistakes_are_explained_and_change_nothing(play, tmp_path):
    saved_game(tmp_path, position=position(building="3", hand="4 9 W", turns=2))
    answers = {
        "h9 b1": "Pile 1 needs a 4.",
        "hw b2": "from 1 to 12. For example: HW-B2=7",
        "end": "Play or discard a card before you end your turn.",
        "undo": "Only your own move can be undone",
        "next": "This round is still being played.",
        "save": "A round has a record once it is over.",
        "\x1b[2Jfly": "is not a move",
        b"\xff\xfe": "is not a move",
        "x" * 10_000: "is not a move",
        "\ufeffmoves\r": "HW-B2=N",
        "RULES": "Any card starts a pile (only 1 pile on your first turn).",
        "help": "H7 B2",
        "table": "Your hand: 4, 9, wild.",
    }
    replies = play("--resume", typed=answers).split("Your turn. Build, or discard.\n")[1:-1]
    for reply, answer in zip(replies, answers.values(), strict=True):
        assert answer in reply
        assert "\x1b" not in reply


def test_buried_cards_are_read_from_the_top(play, tmp_path):
    saved_game(tmp_path, position=position(hand="4", discards1="|1 W 3", turns=2))
    told = play("--resume", typed=["piles"])
    assert "Juno (beginner): stock 9 on top, 2 left. Discards: D2 has 3 over 2 more." in told
    assert "D1: empty. D2: 3, wild, 1." in told


def test_a_hint_comes_from_the_coach_and_a_turn_can_be_taken_back(play, tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "warm_up", lambda: None)
    monkeypatch.setattr(loader, "_load", lambda: None)  # The search is the same without compiling it.
    saved_game(
        tmp_path, position=position("classic", building="3", hand="4 12", stock="5", stock1="9", turns=2)
    )
    told = play("--resume", typed=["h12 d1", "back", "hint"]).partition("Ann takes back")[2]
    assert "Your hand: 4, 12." in told
    assert "Hint: H4-B1, S-B1. This wins the round." in told


def test_people_at_one_keyboard_each_see_only_their_own_hand(play):
    game = Game(Rules.preset("classic"), seed=3, starter=0)
    discard = game.legal_moves()[-1]
    hands = [game.view(0).hand]
    game.play(discard)
    hands = [", ".join(map(str, hand)).replace("13", "wild") for hand in (*hands, game.view(1).hand)]
    play("Ann", "Ben", "--rules", "classic", "--seed", 3, "--starter", 1, typed=["", discard])
    before, after = play("--resume", typed=["", "hint"]).split("Pass the keyboard to Ben, and press Enter.")
    assert "Your hand" not in before
    assert f"Your hand: {hands[1]}." in after
    assert hands[0] not in after
    assert "Hints are switched off" in after


def test_a_reader_that_goes_away_causes_no_traceback(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SKIPBO, "play", "--data", tmp_path], **pipes) as process:
        assert process.stdout.readline().startswith(b"Skip-Bo, open rules")
        process.stdout.close()
        process.stdout = None
        assert process.communicate(b"help\n", timeout=PATIENCE)[1] == b""


def test_a_match_of_rounds_is_counted_early_and_the_lowest_total_wins(play):
    flags = "Ann Ben --stock 9,5 --rounds 2 --minutes 10 --scoring cards_left --starter 2"
    told = play(*flags.split(), typed=["rules", "stop", "next", "stop"])
    for text in (
        "Skip-Bo, open rules, 2 rounds, lowest wins, 10 minutes a round: Ann and Ben.",
        "10 minutes left in this round.",
        "After 2 rounds, the lowest total wins the match. After 10 minutes, a round is counted",
        "The round is counted early. Ben wins the round.",
        "Round 2 of 2 is dealt.",
        "Ben wins the match!",
        "Round 2 of 2: 9 to Ann, 5 to Ben (counted early).\nBen: 10 points, 5 stock cards left.\nAnn: 18",
    ):
        assert text in told


def test_a_round_stopped_before_a_move_is_a_tie_whose_record_opens(play, tmp_path):
    tie = "The round is counted early. It is a tie."
    assert tie in play("Ann", "--starter", 1, typed=["stop", "save"])
    (record,) = tmp_path.glob("skipbo-*.json")
    assert run_in_process("replay", record).output.endswith(f"{tie}\n")
    reviewed = run_in_process("review", record).output
    assert reviewed.startswith(tie)
    assert "the count is neither luck nor skill" in reviewed
