import copy
import pickle

import pytest

from skipbo import Move, MoveTextError
from skipbo._engine.moves import MOVES

SPELLINGS = {
    "H7-B2": [
        "h7-b2",
        " H7 - B2 ",
        "H7 B2",
        "h7   b2",
        "H7\tB2\r\n",
        "H7>B2",
        "H7 > B2",
        "H7->B2",
        "H7\xa0B2",
    ],
    "S-B1": [f"S{dash}B1" for dash in "‐‑‒–—―−－"],
    "HW-B1=7": ["hw-b1=7", "HW B1 = 7", "Hw – b1 =7"],
    "PD2-B1": ["pd2 b1"],
    "end": ["END", " End\n"],
}


@pytest.mark.parametrize(("written", "spellings"), SPELLINGS.items())
def test_every_accepted_spelling_gives_the_written_form(written, spellings):
    assert {str(Move(text)) for text in spellings} == {written}


def test_every_move_is_read_back_from_its_text():
    assert all(Move(str(move).lower()) == move for move in MOVES.values())
    assert len({str(move) for move in MOVES.values()}) == len(MOVES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "write where from and where to"),
        ("H7", "write where from and where to"),
        ("H7-B2-B3", "write where from and where to"),
        ("HW-B1=", "write where from and where to"),
        ("H13-B1", "a card comes from"),
        ("D5-B1", "a card comes from"),
        ("B1-B2", "a card comes from"),
        ("H7-B5", "a card goes to"),
        ("H7-PD1", "a card goes to"),
        ("HW-B1=0", "from 1 to 12"),
        ("HW-B1=13", "from 1 to 12"),
        ("HW-D1=7", "only a wild that starts"),
        (7, "must be text"),
        (None, "must be text"),
    ],
)
def test_text_that_is_no_move_says_why(text, cause):
    with pytest.raises(MoveTextError, match=cause):
        Move(text)


def test_an_error_quotes_long_or_unprintable_text_safely():
    with pytest.raises(MoveTextError) as raised:
        Move("\x1b[2J" + "x" * 10_000)
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) < 200


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("PS-B4=12", ("PS", "B4", 12, False)),
        ("H9-D2", ("H9", "D2", None, True)),
        ("end", (None, None, None, True)),
    ],
)
def test_the_parts_of_a_move(text, parts):
    move = Move(text)
    assert (move.source, move.target, move.number, move.ends_turn) == parts


def test_a_move_equals_its_copies():
    move = Move("H7-B2")
    assert {move, Move("h7 b2"), copy.deepcopy(move), pickle.loads(pickle.dumps(move))} == {move}
    assert repr(move) == "Move('H7-B2')"
