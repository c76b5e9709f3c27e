import pytest

from skipbo import Game, Move, PositionError, SkipBoError, analyse
from skipbo._bots.planner import plan
from tests.support.positions import game_at
from tests.support.rounds import moves_of
from tests.support.rule_mixes import house_mixes, mix_id, rule_mixes


@pytest.mark.parametrize(
    "rules", rule_mixes(7, largest_stock=4) + house_mixes(14, largest_stock=4), ids=mix_id
)
def test_every_line_can_be_played_and_the_best_comes_first(rules):
    game = Game(rules, seed=3)
    for number, _ in zip(range(80), moves_of(game), strict=False):
        if number % 4 == 0:
            view = game.view(game.turn)
            lines = analyse(view)
            chances = [line.chance for line in lines]
            assert chances == sorted(chances, reverse=True)
            assert 1 >= chances[0] >= plan(view).chances[view.turn % len(rules.sides)]
            for line in lines:
                after = game.copy()
                for move in line.moves:
                    assert after.turn == game.turn
                    after.play(move)


def test_a_win_is_certain_and_listed_once():
    game = game_at("classic", turn=1, building="2|2|5", hand1="3 6 9", stock1="4")
    best, *others = analyse(game.view(1))
    assert (best.moves[-1].source, best.chance) == ("S", 1)
    assert Move("H9-D1") in [line.moves[0] for line in others]
    assert all(line.chance < 1 for line in others)


def test_lines_that_end_alike_are_one():
    game = game_at("classic", building="2|5", hand="3 6 12", stock="9 9 9")
    endings = [frozenset(line.moves) for line in analyse(game.view(0))]
    assert len(set(endings)) == len(endings) >= 4
    assert {move.target for moves in endings for move in moves if move.ends_turn} == {"D1"}


@pytest.mark.parametrize("seat", [None, 1])
def test_only_the_seat_to_move_has_lines(seat):
    with pytest.raises(SkipBoError, match="not this seat's turn"):
        analyse(Game(starter=0).view(seat))


def test_a_game_is_not_a_view():
    with pytest.raises(PositionError, match="must be a View"):
        analyse(Game())
