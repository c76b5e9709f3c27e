import pickle

import pytest

from skipbo import IllegalMoveError
from skipbo._engine.game import duty
from skipbo._engine.refusals import REASONS
from tests.support.positions import game_at

TEAMS = {"preset": "classic", "players": 4, "teams": True}
KEEP_WILDS = {"preset": "classic", "wild_discard": False}
FILL = {"preset": "classic", "fill_discards": True}
ONE_STARTED = {"building": "3", "played": 1, "started": 1}

REFUSALS = [
    ("open", {"stock": ""}, "end", "round_over", {}),
    ("open", {}, "PS-B1", "no_partner", {}),
    ("open", {"hand": "2"}, "H7-B1", "not_in_hand", {"card": 7}),
    ("open", {"hand": "2"}, "HW-D1", "not_in_hand", {"card": 13}),
    (TEAMS, {"stock": ""}, "S-B1", "stock_empty", {}),
    (TEAMS, {"stock2": ""}, "PS-B1", "stock_empty", {}),
    ("open", {}, "D3-B1", "discard_pile_empty", {"pile": 3}),
    (TEAMS, {}, "PD4-B1", "discard_pile_empty", {"pile": 4}),
    ("open", {"building": "|5"}, "S-B2", "pile_needs", {"pile": 2, "needs": 6}),
    ("classic", {}, "S-B1", "needs_one_to_start", {}),
    ("open", ONE_STARTED, "S-B2", "first_turn_limit", {"limit": 1}),
    ("open", {"hand": "W"}, "HW-B1", "name_the_wild", {}),
    ("open", {"hand": "7"}, "H7-B1=7", "number_not_allowed", {}),
    ("open", {"hand": "W", "building": "3"}, "HW-B1=4", "number_not_allowed", {}),
    ("classic", {"hand": "W"}, "HW-B1=1", "number_not_allowed", {}),
    ("open", {"hand": "7"}, "H7-D1", "must_start_pile", {}),
    ("open", {"hand": "7"}, "end", "must_start_pile", {}),
    ("classic", {}, "S-D1", "only_hand_discards", {}),
    ("classic", {"discards": "5"}, "D1-D2", "only_hand_discards", {}),
    (KEEP_WILDS, {"hand": "2 W"}, "HW-D1", "wild_discard", {}),
    ("classic", {"hand": "7", "played": 1}, "end", "must_discard", {}),
    ("open", {"hand": "4", "building": "3"}, "end", "must_play_or_discard", {}),
    (KEEP_WILDS, {"hand": "W"}, "end", "must_play_or_discard", {}),
    ({"must_start": False}, {"hand": "7"}, "H7-D1", "must_start_pile", {}),
    ({"must_play": "one_card"}, {"hand": "4 7", "building": "3"}, "H7-D1", "must_play_card", {}),
    ({"must_play": "one_card"}, {"hand": "4 7", "building": "3"}, "end", "must_play_card", {}),
    ({"must_play": "ones"}, {"hand": "1 7"}, "H7-D1", "must_play_one", {}),
    ({"must_play": "ones"}, {"hand": "1", "turns": 2, **ONE_STARTED}, "end", "must_play_one", {}),
    ("spite", {"hand": "1"}, "H1-B4", "no_such_pile", {"places": 3}),
    ("spite", {"hand": "7"}, "H7-B4", "no_such_pile", {"places": 3}),
    ({"wild_on_wild": False}, {"hand": "W", "building": "W=3"}, "HW-B1", "wild_on_wild", {}),
    ({"wild_completes": False}, {"hand": "W", "building": "11"}, "HW-B1", "wild_completes", {}),
    ({"wild_completes": False}, {"hand": "W"}, "HW-B1=12", "wild_completes", {}),
    ({"wild_completes": False}, {"hand": "W"}, "HW-B1", "name_the_wild", {"highest": 11}),
    ({"highest": 11}, {"hand": "W"}, "HW-B1=12", "name_the_wild", {"highest": 11}),
    ({"highest": 11}, {"hand": "W"}, "H12-B1", "not_in_hand", {"card": 12}),
    (FILL, {"hand": "7", "discards": "7"}, "H7-D1", "fill_discards", {}),
    (FILL | KEEP_WILDS, {"hand": "7 W", "discards": "7"}, "HW-D1", "wild_discard", {}),
]


def refusal(move, rules="open", **given):
    with pytest.raises(IllegalMoveError) as raised:
        game_at(rules, **given).play(move)
    return raised.value


@pytest.mark.parametrize(("rules", "given", "move", "code", "params"), REFUSALS)
def test_each_refusal_has_its_code(rules, given, move, code, params):
    error = refusal(move, rules, **given)
    assert (error.code, error.params) == (code, params)


@pytest.mark.parametrize(("rules", "given", "move", "code", "params"), REFUSALS)
def test_a_game_tells_the_duty_that_a_refusal_would(rules, given, move, code, params):
    if move == "end":
        is_duty = code in ("must_start_pile", "must_play_card", "must_play_one")
        assert duty(game_at(rules, **given)) == (code if is_duty else None)


def test_every_code_is_tried():
    assert {code for *_, code, _ in REFUSALS} == set(REASONS)


def test_refusals_read_as_a_player_would_say_them():
    assert str(refusal("S-B2", building="|5")) == "Pile 2 needs a 6"
    assert str(refusal("S-B1", building="7")) == "Pile 1 needs an 8"
    assert str(refusal("HW-B1=3")) == "There is no wild in your hand"
    assert str(refusal("S-B2", **ONE_STARTED)) == "On your first turn you may start only one pile"
    assert str(refusal("HW-B1", hand="W")).endswith("from 1 to 12")
    assert str(refusal("HW-B1", {"highest": 11}, hand="W")).endswith("from 1 to 11")


def test_a_refusal_keeps_its_code_between_processes():
    error = pickle.loads(pickle.dumps(refusal("S-B2", building="|5")))
    assert (str(error), error.code, error.params["needs"]) == ("Pile 2 needs a 6", "pile_needs", 6)
