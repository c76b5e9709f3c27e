import json

import pytest

from skipbo._coach.review import review
from skipbo._engine.game import record_of
from tests.support.commands import run_in_process
from tests.support.positions import game_at


@pytest.fixture
def thrown_away():
    game = game_at("classic", turns=6, building="4|8", hand="5 11 12", discards="6", stock="7", stock1="9")
    for move in ("H12-D1", "S-B2"):
        game.play(move)
    return game


def run_on(tmp_path, record, *flags):
    (path := tmp_path / "round.json").write_text(json.dumps(record))
    return run_in_process("review", path, *flags)


def test_it_prints_the_chart_the_split_and_the_better_line(tmp_path, thrown_away):
    status, output, _ = run_on(tmp_path, thrown_away.record(["Ann", "Ben\x1b[2J"]))
    assert status == 0
    assert "\x1b" not in output
    for text in ("Chance of winning for Ann", "Ann: 1 mistake in 1 decision", "Better: H5-B1 D1-B1 S-B1"):
        assert text in output
    assert "To Ann: The 5 from your hand" in output
    row = next(line for line in output.splitlines() if line.endswith("   Ann"))
    *parts, end = map(int, row.split()[:-1])
    assert (parts[0], sum(parts), end) == (100, 0, 0)


def test_a_person_comes_before_a_bot_in_any_seat(tmp_path, thrown_away):
    output = run_on(tmp_path, thrown_away.record(["Pip", "Ben"])).output
    assert "Chance of winning for Ben" in output
    assert output.index("Ben: 0 mistakes") < output.index("Pip: 1 mistake")


def test_a_stand_ins_moves_are_left_out(tmp_path, thrown_away):
    output = run_on(tmp_path, {**thrown_away.record(["Ann", "Ben"]), "stand_in_moves": [0]}).output
    assert "Ann: 0 mistakes in 0 decisions\n  Left out: 1 move by a stand-in." in output


def test_its_json_is_the_review(tmp_path, thrown_away):
    assert json.loads(run_on(tmp_path, thrown_away.record(), "--json").output) == review(
        record_of(thrown_away)
    )


def test_a_record_with_no_moves_is_unfinished(tmp_path, thrown_away):
    status, output, _ = run_on(tmp_path, {**thrown_away.record(), "moves": []})
    assert (status, output.splitlines()[0]) == (0, "The round is not finished.")


def test_a_bad_record_is_one_line_that_names_the_file_and_the_move(tmp_path, thrown_away):
    status, output, errors = run_on(tmp_path, {**thrown_away.record(), "moves": ["H11-B1"]})
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert "round.json: move 1 (H11-B1)" in errors
