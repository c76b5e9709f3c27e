import random
from dataclasses import replace

import pytest

from skipbo import Game, IllegalMoveError
from skipbo._engine.events import play_observed
from tests.support.positions import game_at, with_hidden_cards_swapped
from tests.support.rounds import erratic, moves_of
from tests.support.rule_mixes import house_mixes, mix_id, rule_mixes

NOTHING = dict.fromkeys(("card", "value", "turned_up", "restarted", "drawn_by"))
NOTHING |= {"completed": False, "shuffled": False, "drawn": 0}
TEAMS = {"players": 4, "teams": True}
TWELVE = {"card": 12, "value": 12}


@pytest.mark.parametrize(
    ("rules", "given", "move", "seen", "undoable"),
    [
        ("open", {"hand": "2 W"}, "HW-B1=8", {"card": 13, "value": 8}, True),
        ("open", {"building": "8", "hand": "2"}, "S-B1", {"card": 9, "value": 9, "turned_up": 4}, False),
        ("open", {"hand": "7"}, "H7-B1", {"card": 7, "value": 7, "drawn": 5, "drawn_by": 0}, False),
        ("classic", {"hand": "7", "hand1": "1 1"}, "H7-D1", {"card": 7, "drawn": 3, "drawn_by": 1}, False),
        ("open", {"played": 1, "hand1": "1 1 1 1 1"}, "end", {}, False),
        ("classic", {"building": "11", "hand": "2 12"}, "H12-B1", TWELVE | {"completed": True}, True),
        (
            "open",
            {"hand": "2 12", "draw": "5"},
            "H12-B1",
            TWELVE | {"completed": True, "shuffled": True, "restarted": 5},
            False,
        ),
        ("open", {"building": "11", "stock": "12"}, "S-B1", TWELVE, False),
        (TEAMS, {"hand": "2", "stock2": "3 6"}, "PS-B1", {"card": 6, "value": 6, "turned_up": 3}, False),
        (TEAMS, {"hand": "2", "stock": "6"}, "S-B1", {"card": 6, "value": 6}, True),
    ],
)
def test_what_everyone_sees_of_a_move(rules, given, move, seen, undoable):
    event = play_observed(game_at(rules, **given), move)
    assert event.to_dict() == {"seat": 0, "move": move} | NOTHING | seen
    assert event.undoable == undoable


def test_an_illegal_move_is_refused_as_ever():
    with pytest.raises(IllegalMoveError):
        play_observed(game_at(), "H1-B1")


@pytest.mark.parametrize("rules", rule_mixes(14) + house_mixes(14), ids=mix_id)
def test_a_move_that_can_be_undone_revealed_nothing(rules):
    game, rng = Game(replace(rules, stock=10), seed=4), random.Random(0)
    undoable = 0
    for move in moves_of(game, erratic):
        twin = game.copy()
        if play_observed(twin, move).undoable:
            undoable += 1
            redealt = Game.from_position(with_hidden_cards_swapped(game.position(), game.turn, rng), seed=5)
            redealt.play(move)
            assert redealt.view(game.turn) == twin.view(game.turn)
    assert undoable
