"""Positions with one right answer."""

import pytest

from skipbo import BOT_NAMES, Move, SkipBoError, make_bot
from skipbo._bots import lines
from skipbo._bots.planner import plan
from skipbo._bots.search import forced_wins
from skipbo._bots.tree import EXPERT
from skipbo._bots.workspace import workspace
from skipbo._engine import kernel
from skipbo._engine.moves import code_of
from skipbo._engine.view import state_of
from tests.support.positions import game_at

THINKERS = ("casual", "strong", "expert", "master")
SEARCHERS = ("strong", "expert", "master")
LONG = "2 3 4 5 6 8 9 10 11 "  # cards under a stock's top one, so that the end is far off
TEAMS = {"preset": "classic", "players": 4, "teams": True}


def play_turn(game, name):
    seat, moves = game.turn, []
    while game.turn == seat and not game.result:
        moves.append(make_bot(name).choose(game.view(seat)))
        game.play(moves[-1])
    return [str(move) for move in moves]


WINS = {
    "a chain through hand and discards": (
        "classic",
        dict(building="3", hand="4 6 9", discards="7 5", stock="8"),
    ),
    "round past 12": ("classic", dict(building="10|5|5|5", hand="11 12 1 9", stock="2")),
    "digging on another pile first": (
        "classic",
        dict(building="2|8|11|11", hand="7 7", discards="3 10 9", stock="4"),
    ),
    "on through a new hand": ("classic", dict(building="3|9|9|9", hand="4", discards="6 5", stock="7")),
    "digging through a restart": ("open", dict(building="11|3|8|8", hand="7", discards="4 12", stock="5")),
    "a 1 on the place that a 12 frees": ("open", dict(building="10|5|5|5", hand="11 12 3", stock="1")),
    "both of a team's last cards": (
        TEAMS,
        dict(building="3", hand="9", stock="4", stock2="6", discards2="5"),
    ),
}


@pytest.mark.parametrize("name", THINKERS)
@pytest.mark.parametrize(("rules", "given"), WINS.values(), ids=WINS)
def test_a_win_this_turn_is_taken(name, rules, given):
    game = game_at(rules, turns=8, **given)
    play_turn(game, name)
    assert game.result is not None
    assert 0 in game.result.winners


@pytest.mark.parametrize("name", SEARCHERS)
def test_a_win_buried_under_many_tempting_lines_is_taken(name):
    game = game_at(
        "classic",
        building="1|1|1|1",
        hand="W W 2 3 4",
        discards="11 9 8 7 6 5 4 3 2|10 6 5 4 3 2|7 6 5 4 3 2|5 4 3 2",
        stock="12",
    )
    play_turn(game, name)
    assert game.result is not None
    assert game.result.winners == (0,)


@pytest.mark.parametrize("name", THINKERS)
def test_a_chain_to_the_stock_uses_the_number_and_keeps_the_wild(name):
    game = game_at("classic", building="3|10|10|10", hand="4 5 W 9 9", stock=LONG + "6", stock1=LONG + "3")
    while game.view(0).seats[0].stock_count == 10:
        game.play(make_bot(name).choose(game.view(0)))
        assert game.turn == 0
    assert 13 in game.view(0).hand


@pytest.mark.parametrize("name", THINKERS)
def test_the_next_players_last_card_is_not_fed(name):
    game = game_at(
        "classic", building="6|1|1|1", hand="7 11 11 12 12", stock="3 3 11", stock1="8", draw=LONG * 4
    )
    assert "H7-B1" not in play_turn(game, name)


@pytest.mark.parametrize("name", SEARCHERS)
def test_the_next_players_last_card_is_jumped(name):
    game = game_at("classic", building="7|10|10|10", hand="8 3 3 5 5", stock="3 3 6", stock1="8")
    assert "H8-B1" in play_turn(game, name)


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_stock_card_that_fits_is_played(name):
    game = game_at("classic", building="4|9|9|9", hand="2 7 7 12 12", stock=LONG + "5", stock1=LONG + "3")
    assert "S-B1" in play_turn(game, name)


@pytest.mark.parametrize("name", BOT_NAMES)
def test_twelves_are_not_played_round_in_circles(name):
    rules = {"preset": "open", "completed": "shuffle"}
    game = game_at(rules, turns=8, played=1, building="3", hand="12 12 12 12 12", draw="12 12", stock="2 9")
    play_turn(game, name)
    assert len(game.record()["moves"]) < 20


def test_five_wilds_on_four_empty_places_stay_within_the_budget():
    game = game_at("open", turns=8, hand="W W W W W", discards="W 3|W 6|W 9|W 11", stock=LONG + "7")
    line = plan(game.view(0)).moves
    for move in line:
        game.play(move)
    assert game.view(0).seats[0].stock_count == 9 or game.view(0).draw_count < 10


def test_a_plan_can_be_made_to_start_with_any_legal_move():
    view = game_at("open", turns=8, building="3|7", hand="4 8 W 11", discards="5", stock=LONG + "6").view(0)
    best = plan(view)
    for move in view.legal:
        forced = plan(view, first=move)
        assert forced.moves[0] == move
        assert sum(forced.chances) == pytest.approx(1)
    assert plan(view, first=best.moves[0]).chances == pytest.approx(best.chances, abs=0.01)


def test_chances_are_listed_by_side_whoever_moves():
    game = game_at("classic", turn=1, building="3", hand1="9 9", stock=LONG + LONG + "7", stock1="2 11")
    behind, ahead = plan(game.view(1)).chances
    assert ahead > 0.9 > 0.1 > behind


def test_an_unknown_name_and_a_view_without_a_move_are_refused():
    with pytest.raises(
        SkipBoError, match="no bot called 'grandmaster'; choose from novice, beginner, casual"
    ):
        make_bot("grandmaster")
    with pytest.raises(SkipBoError, match="not this seat's turn"):
        make_bot("casual").choose(game_at(hand="3").view(1))


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_wild_finds_the_twin_pile_that_takes_it(name):
    rules = {"preset": "classic", "wild_on_wild": False, "must_play": "one_card"}
    game = game_at(rules, building="W=5|5|W=2|W=2", hand="9 W", stock="7", turns=4)
    assert str(make_bot(name).choose(game.view(0))) == "HW-B2"


def test_a_duty_that_outlasts_the_budget_still_gives_a_whole_legal_line():
    game = game_at({"preset": "classic", "must_play": "ones"}, hand="1 1 1 9", turns=4)
    budget = EXPERT._replace(width=1, nodes=2)
    line = plan(game.view(0), budget=budget).moves
    assert [move.source for move in line] == ["H1", "H1", "H1", "H9"]
    for move in line:
        game.play(move)


def test_blocking_the_round_is_not_taken_for_a_win():
    rules = {"players": 4, "teams": True, "restart_waits": False}
    game = game_at(rules, building="3|5|5", hand="8 9", stock="1", stock1="1", stock2="1", stock3="", turns=4)
    tree, _ = workspace(compiled=False)
    tree.states[0][:] = state_of(game.view(0))
    assert forced_wins.find_win(tree, -1, 500) == 0
    game.play("S-B4")
    assert game.result.blocked


@pytest.mark.parametrize("ban", ["wild_on_wild", "wild_completes"])
def test_a_line_does_not_rely_on_a_restart_that_may_refuse_the_wild(ban):
    state = state_of(game_at({ban: False}, building="11", hand="5 12", stock="W", turns=4).view(0))
    kernel.apply(state, code_of(Move("H12-B1")))
    lines.pass_over_restart(state)
    moves = [0] * kernel.MAX_MOVES
    assert code_of(Move("S-B1")) not in moves[: kernel.legal_moves(state, moves)]
