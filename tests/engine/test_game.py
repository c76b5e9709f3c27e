import copy
import pickle

import pytest

from skipbo import Game, PositionError, Rules, SkipBoError, View
from skipbo._engine.game import view_for
from tests.support.positions import game_at, position
from tests.support.rounds import played_out


@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_independent_and_has_the_same_shuffles_to_come(duplicate):
    game = Game(seed=5)
    dealt = game.position()
    twin = played_out(duplicate(game))
    assert (game.position(), game.record()["moves"]) == (dealt, [])
    assert played_out(game).position() == twin.position()


def test_changing_what_a_game_hands_out_does_not_change_the_game():
    given = position(hand="7")
    game = Game.from_position(given, seed=1)
    for handed_out in (given["draw"], game.position()["draw"], game.record()["position"]["draw"]):
        handed_out.clear()
    game.legal_moves().clear()
    assert game.position() == game.record()["position"] == position(hand="7")
    assert game.legal_moves()


def test_the_starter_does_not_change_the_stocks():
    first, second = (Game(seed=5, starter=seat).position()["seats"] for seat in (0, 1))
    assert [seat["stock"] for seat in first] == [seat["stock"] for seat in second]


def test_a_view_holds_exactly_what_its_seat_may_know():
    game = game_at(
        "classic", building="W=1", hand="9", hand1="3 W", stock1="5 6 7", discards1="|8 2", quiet=4
    )
    assert game.view(1).to_dict() == {
        "rules": Rules.preset("classic").to_dict(),
        "turn": 0,
        "turns": 0,
        "played": 0,
        "started": 0,
        "passes": 0,
        "quiet": 4,
        "building": [{"value": 1, "cards": [13]}] + [{"value": 0, "cards": []}] * 3,
        "completed": [],
        "seat": 1,
        "hand": [3, 13],
        "draw_count": 10,
        "legal": [],
        "seats": [
            {"stock_top": 9, "stock_count": 2, "hand_count": 1, "discards": [[], [], [], []]},
            {"stock_top": 7, "stock_count": 3, "hand_count": 2, "discards": [[], [8, 2], [], []]},
        ],
    }
    assert game.view(None).to_dict() == game.view(1).to_dict() | {"seat": None, "hand": []}
    assert game.view(0).to_dict()["legal"] == ["H9-D1", "H9-D2", "H9-D3", "H9-D4"]


def test_an_empty_stock_has_no_top_card():
    assert game_at(stock="").view(None).to_dict()["seats"][0]["stock_top"] is None


@pytest.mark.parametrize("seat", [-1, 2, "0", True])
def test_there_is_no_view_for_a_seat_that_is_not_there(seat):
    with pytest.raises(SkipBoError, match="seat must be"):
        Game().view(seat)


def test_a_position_may_leave_out_its_counters_and_carry_more_keys():
    given = {key: value for key, value in position(hand="7").items() if value != 0 or key == "turn"}
    assert Game.from_position(given | {"title": "A lesson"}).position() == position(hand="7")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (position() | {"seats": []}, "seats must have 2 entries"),
        (position() | {"rules": {"players": 9}}, "in the rules, players"),
        ({"rules": {}}, 'has no "turn"'),
        (position(turn=2), "turn must be"),
        (position(started=1), "started cannot be more than played"),
        (position(hand="1 2 3 4 5 6"), r"seats\[0\].hand holds 6 cards"),
        (position(draw="0"), "a card in draw must be"),
        (position(draw="7 " * 13), "there are 13 7s"),
        (position(building="3 5"), "has a 3 where its value 5 calls for a 4"),
        (position(building="W W=1"), "holds 2 cards"),
        (position(building="12"), "a complete pile is removed at once"),
        (position(stock="", stock1=""), "more than one side"),
    ],
)
def test_a_bad_position_names_the_cause(given, cause):
    with pytest.raises(PositionError, match=cause):
        Game.from_position(given)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hand": [7, 7]}, "hand_count"),
        ({"draw_count": 162}, "these rules have only 162"),
        ({"legal": ["H7"]}, "in legal, 'H7' is not a move"),
        ({"legal": ["H7-D1", "H7-D2", "H7-D3"]}, "legal leaves out H7-D4"),
        ({"legal": ["H1-B1", "H7-D1"]}, "H1-B1 is not legal here"),
        ({"turn": 1}, "legal must be empty"),
    ],
)
def test_a_bad_view_names_the_cause(changes, cause):
    with pytest.raises(PositionError, match=cause):
        View.from_dict(game_at("classic", hand="7").view(0).to_dict() | changes)


def test_a_view_made_from_a_watcher_s_is_the_seat_s_own():
    game = Game(Rules(players=3, stock=3), seed=1)
    while True:
        for seat in (None, 0, 1, 2):
            assert view_for(game, seat, game.view(None).to_dict()) == game.view(seat).to_dict()
        if game.result:
            break
        game.play(game.legal_moves()[0])
