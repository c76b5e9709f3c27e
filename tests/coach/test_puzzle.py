import datetime
import random

import pytest

from skipbo import Game
from skipbo._coach.puzzle import puzzle
from skipbo._coach.turn_search import TurnSearch, UnsuitableError
from skipbo._engine.position import read_position
from tests.support.positions import position

DIFFICULTIES = ("easy", "medium", "hard")
DAYS = [datetime.date(2027, 1, day) for day in (1, 2, 3)]
every_puzzle = pytest.mark.parametrize(
    ("day", "difficulty"), [(d, level) for d in DAYS for level in DIFFICULTIES]
)


def stock_left(game):
    return game.view(0).seats[0].stock_count


def every_position(game):
    """The whole turn by brute force, through the public API alone."""
    seen, waiting = set(), [game]
    while waiting:
        game = waiting.pop()
        yield game
        for move in (move for move in game.legal_moves() if not move.ends_turn):
            (after := game.copy()).play(move)
            view = after.view(0)
            key = (
                tuple(sorted(pile.value for pile in view.building)),
                view.hand,
                view.seats[0],
                view.draw_count,
            )
            if key not in seen:
                seen.add(key)
                waiting.append(after)


def greedy_play(game, rng):
    """Take some shortest way to the next stock card, again and again."""
    level = [game]
    while level:
        following = {}
        for each in level:
            for move in (move for move in each.legal_moves() if not move.ends_turn):
                (after := each.copy()).play(move)
                view = after.view(0)
                following[tuple(pile.value for pile in view.building), view.hand, view.seats[0]] = after
        level = list(following.values())
        if ahead := [after for after in level if stock_left(after) < stock_left(game)]:
            level = [game := rng.choice(ahead)]
    return game


@every_puzzle
def test_the_answer_is_the_best_there_is_and_needs_only_the_cards_shown(day, difficulty):
    made = puzzle(day, difficulty)
    game, draw = Game.from_position(made["position"]), made["position"]["draw"]
    assert made["stock"][::-1] == made["position"]["seats"][0]["stock"]
    reached = list(every_position(game))
    assert len(made["stock"]) - min(map(stock_left, reached)) == made["best"]
    assert sorted(draw[min(each.view(0).draw_count for each in reached) :]) == made["draws"]

    game = game.copy()
    for move in made["solution"]:
        game.play(move)
    assert (game.turn, stock_left(game)) == (0, len(made["stock"]) - made["best"])
    assert made["best"] >= {"easy": 3, "medium": 4, "hard": 6}[difficulty]


@pytest.mark.parametrize("difficulty", ["medium", "hard"])
@pytest.mark.parametrize("day", DAYS)
def test_greedy_play_fails_the_harder_puzzles(day, difficulty):
    made = puzzle(day, difficulty)
    ended = greedy_play(Game.from_position(made["position"]), random.Random(0))
    assert len(made["stock"]) - stock_left(ended) < made["best"]


def test_each_day_has_its_own_puzzles():
    assert len({str(puzzle(day, level)["position"]) for day in DAYS for level in DIFFICULTIES}) == 9


@pytest.mark.parametrize(
    ("difficulty", "stock", "hand", "solution"),
    [
        ("easy", [8, 10, 9, 7, 11], [3, 3, 8, 9, 13], "D2-B3 D2-B2 D3-B2 D4-B2 HW-B4 S-B4 S-B2 S-B4"),
        (
            "medium",
            [6, 6, 5, 9, 8, 7],
            [1, 4, 5, 8, 13],
            "D3-B3 D4-B2 D4-B1 H4-B4 H5-B3 S-B1 HW-B1 H8-B1 S-B3 S-B4 S-B1",
        ),
        (
            "hard",
            [11, 8, 10, 2, 4, 10, 5, 1],
            [6, 7, 9, 12, 13],
            "D4-B2 D4-B1 H6-B3 H7-B2 H9-B4 S-B1 H12-B1 S-B2 HW-B2 H1-B1 S-B2 S-B1 D4-B1 S-B1 S-B4 S-B1",
        ),
    ],
)
def test_a_date_s_puzzle_never_changes(difficulty, stock, hand, solution):
    made = puzzle(DAYS[0], difficulty)
    assert (made["stock"], made["position"]["seats"][0]["hand"]) == (stock, hand)
    assert " ".join(made["solution"]) == solution


def test_the_search_digs_where_greed_would_spend_the_wild():
    _, state = read_position(position("classic", building="3|7", hand="12 W", discards="4 8", stock="3 7 5"))
    turn = TurnSearch(state, most_positions=100, refills=0)
    assert (turn.best, turn.greedy(saving_wilds=False), turn.greedy(saving_wilds=True)) == (2, {1}, {2})
    assert " ".join(map(str, turn.solution())) == "D1-B2 D1-B1 S-B1 HW-B1 S-B1"
    with pytest.raises(UnsuitableError):
        TurnSearch(state, most_positions=3, refills=0)
