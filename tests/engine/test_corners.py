"""Corners of the rules that the worked cases leave out."""

import pytest

from skipbo import Game, Result, Rules
from tests.support.positions import WILD, game_at, position

NO_WILD_DISCARD = {"preset": "classic", "wild_discard": False}
TEAMS = {"preset": "classic", "players": 4, "teams": True}


def legal(game):
    return {str(move) for move in game.legal_moves()}


def test_only_the_starter_has_a_hand_at_the_deal():
    dealt = Game(Rules(players=3, stock=[5, 30, 12]), seed=1, starter=1).position()
    assert [len(seat["stock"]) for seat in dealt["seats"]] == [5, 30, 12]
    assert [len(seat["hand"]) for seat in dealt["seats"]] == [0, 5, 0]
    assert len(dealt["draw"]) == 162 - 47 - 5


def test_the_winning_card_clears_no_pile_draws_nothing_and_keeps_the_turn():
    game = game_at(building="11", stock="12")
    game.play("S-B1")
    assert game.position() == position(building="11 12", stock="", played=1)
    assert game.result == Result(winners=(0,), points=35, blocked=False)
    assert game.legal_moves() == []


def test_a_pile_is_removed_before_the_hand_is_refilled():
    game = game_at("classic", building="10 11", hand="12", draw="")
    game.play("H12-B1")
    assert game.view(0).hand == (10, 11, 12)


def test_a_short_draw_pile_is_drawn_out_before_the_completed_cards():
    game = game_at("classic", building="3", hand="4", draw="7 7", completed="9 9 9 9 9")
    game.play("H4-B1")
    assert game.view(0).hand == (7, 7, 9, 9, 9)


def test_too_few_completed_cards_are_followed_by_those_under_the_piles():
    game = game_at("classic", building="1 W 3", hand="4", draw="", completed="9")
    game.play("H4-B1")
    assert game.view(0).hand == (1, 3, 9, WILD)
    assert game.view(0).building[0] == (4, (4,))


def test_any_play_with_an_empty_hand_draws_what_there_is():
    game = game_at("classic", building="11", discards="12", draw="")
    game.play("D1-B1")
    assert game.view(0).hand == (11, 12)


def test_a_wild_named_twelve_completes_a_pile_and_is_wild_again():
    game = game_at({"completed": "aside"}, hand="2 W")
    game.play("HW-B1=12")
    assert game.position() == position({"completed": "aside"}, hand="2", completed="W", played=1, started=1)


@pytest.mark.parametrize("seed", range(8))
def test_a_restart_skips_twelves_and_counts_a_wild_as_one(seed):
    game = game_at(seed=seed, hand="2 12", draw="12 W 12 12")
    game.play("H12-B3")
    assert game.view(0).building[2] == (1, (WILD,))
    assert game.position()["draw"] == [12] * 4


def test_shuffle_leaves_the_place_empty():
    game = game_at({"completed": "shuffle"}, building="11", hand="2 12")
    game.play("H12-B1")
    assert (game.view(0).building[0].value, game.view(0).draw_count) == (0, 12)


def test_the_first_turn_limit_holds_for_every_players_own_first_turn():
    given = {"building": "3|3", "hand2": "7", "turn": 2, "played": 1, "started": 1}
    assert "H7-B3" not in legal(game_at({"players": 3}, turns=2, **given))
    assert "H7-B3" in legal(game_at({"players": 3}, turns=3, **given))
    assert "H7-B3" in legal(game_at({"players": 3, "first_turn_piles": 2}, turns=2, **given))


def test_having_to_start_a_pile_comes_before_ending_with_an_empty_hand():
    assert legal(game_at(building="3|3|3", draw="")) == {"S-B4"}


def test_classic_never_makes_anyone_start_a_pile():
    assert "H1-D1" in legal(game_at("classic", hand="1"))


def test_wilds_that_cannot_be_discarded_have_to_be_played():
    assert legal(game_at(NO_WILD_DISCARD, hand="W W")) == {"HW-B1", "HW-B2", "HW-B3", "HW-B4"}


def test_end_is_legal_when_nothing_else_is():
    rules = NO_WILD_DISCARD | {"start": "any", "first_turn_piles": 1}
    assert legal(game_at(rules, hand="W", completed="12", played=1, started=1)) == {"end"}


def test_a_card_moved_breaks_a_run_of_passes():
    game = game_at("classic", hand="7", draw="", passes=1)
    game.play("H7-D1")
    game.play("end")
    assert game.result is None
    game.play("end")
    assert game.result == Result(winners=(0, 1), points=0, blocked=True)


def test_a_blocked_team_round_counts_stocks_together():
    game = game_at(TEAMS, stock="", stock2="5 5 5 5 5", draw="", passes=3)
    game.play("end")
    assert game.result == Result(winners=(1, 3), points=25, blocked=True)


def test_a_player_with_an_empty_stock_keeps_taking_turns():
    game = game_at(TEAMS, hand="7", stock1="", stock3="9 2", building="1")
    game.play("H7-D1")
    assert game.turn == 1
    assert "PS-B1" in legal(game)


def test_among_six_the_partner_sits_three_seats_on():
    game = game_at(TEAMS | {"players": 6}, turn=4, building="5", discards1="|6", discards2="6", hand1="6")
    assert legal(game) == {"PD2-B1", "end"}
