from functools import reduce

import pytest

from skipbo import Game, IllegalMoveError, RecordError, Result, Rules, RulesError
from skipbo._engine.game import played_back, stop
from skipbo._engine.match import Match, cards_left_in
from skipbo._engine.record import Record
from skipbo._engine.result import read_result
from tests.support.positions import game_at


def match_after(*rounds, rules=None, target=100, starter=0, **ending):
    results = [Result(winners, points, blocked=False) for winners, points in rounds]
    return reduce(Match.after, results, Match(rules or Rules(players=3), starter, target, **ending))


def test_without_a_target_one_round_decides_even_a_shared_one():
    assert match_after(target=None).winners == ()
    assert match_after(((0, 2), 15), target=None).winners == (0, 2)


def test_a_match_runs_until_someone_reaches_the_target():
    match = match_after(((0,), 60), ((1,), 99))
    assert (match.scores, match.winners) == ((60, 99, 0), ())
    assert match.after(Result((0,), 40, blocked=False)).winners == (0,)


def test_a_tie_at_or_above_the_target_plays_another_round():
    assert match_after(((0, 1), 110)).winners == ()
    assert match_after(((0, 1), 110), ((2,), 30)).winners == ()
    assert match_after(((0, 1), 110), ((1,), 30)).winners == (1,)


def test_a_team_scores_once_and_partners_are_no_tie():
    teams = Rules(players=4, teams=True)
    match = match_after(((1, 3), 100), rules=teams)
    assert (match.scores, match.winners) == ((0, 100, 0, 100), (1, 3))
    assert match_after(((0, 1, 2, 3), 100), rules=teams).winners == ()


def test_the_starter_moves_one_seat_left_each_round():
    assert [match_after(*[((0,), 25)] * rounds, starter=2).next_starter for rounds in range(4)] == [
        2,
        0,
        1,
        2,
    ]


def test_a_game_of_so_many_rounds_goes_to_the_best_total_and_a_tie_is_shared():
    def winners(*rounds):
        return match_after(*rounds, target=None, rounds=3).winners

    assert winners(((0,), 600), ((1,), 30)) == ()
    assert winners(((0,), 70), ((1,), 30), ((1,), 30)) == (0,)
    assert winners(((0,), 60), ((1,), 30), ((1,), 30)) == (0, 1)


def cards_left_match(*rounds, **ending):
    match = Match(Rules(players=3), 0, scoring="cards_left", **ending)
    for left in rounds:
        match = match.after(Result((left.index(0),), 25 + 5 * sum(left), False), left)
    return match


def test_with_cards_left_the_lowest_total_wins():
    rounds = (0, 9, 2), (7, 0, 2)
    match = cards_left_match(*rounds, rounds=2)
    assert (match.round_scores, match.scores, match.winners) == (rounds, (7, 9, 4), (2,))
    assert cards_left_match(rounds[0]).winners == (0,)


def test_with_cards_left_a_target_ends_the_game_when_any_side_reaches_it():
    assert cards_left_match((0, 9, 2), target=10).winners == ()
    assert cards_left_match((0, 9, 2), (3, 1, 0), target=10).winners == (2,)
    assert cards_left_match((0, 9, 2), (2, 1, 0), target=10).winners == (0, 2)


def test_partners_cards_left_count_together():
    assert cards_left_in(game_at(Rules(players=4, teams=True), stock="", stock3="1 2 3")) == (2, 5, 2, 5)


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ({"rounds": 51}, "rounds must be a whole number from 1 to 50"),
        ({"rounds": 3, "target": 500}, "not both"),
        ({"minutes": 0}, "minutes must be a whole number from 1 to 240"),
        ({"scoring": "golf"}, "scoring must be one of winner, cards_left"),
        ({"scoring": "cards_left", "results": (Result((0,), 25, False),)}, "needs each seat's cards left"),
    ],
)
def test_a_bad_ending_names_the_cause(ending, cause):
    with pytest.raises(RulesError, match=cause):
        Match(Rules(), 0, **ending)


def test_a_late_round_is_counted_when_the_starter_is_next_to_move():
    game = game_at("classic", turn=1, hand="7 8", hand1="1 8 9")
    match, due = Match(game.rules, 1, minutes=2), []
    for move in ("H1-B1", "H9-D1", "H8-D1"):
        game.play(move)
        due.append(match.is_time_up(game, 120))
    assert due == [False, False, True]
    assert not match.is_time_up(game, 119)
    assert not Match(game.rules, 1).is_time_up(game, 10**6)


def test_a_stopped_round_scores_like_a_blocked_one_and_says_so():
    game = game_at("classic", hand="7", stock="4 1", stock1="4 4 9")
    game.play("S-B1")
    stop(game)
    assert game.result.to_dict() == {"winners": [0], "points": 15, "blocked": False, "stopped": True}
    assert repr(game.result) == "Result(winners=(0,), points=15, blocked=False, stopped=True)"
    assert read_result(game.result.to_dict()) == game.result
    assert (game.legal_moves(), game.view(0).legal) == ([], ())
    for again in (lambda: game.play("H7-D1"), lambda: stop(game)):
        with pytest.raises(IllegalMoveError, match="The round is over"):
            again()

    record = game.record()
    assert record["stopped"] is True
    twin = Game.from_record(record)
    assert (twin.result, twin.record()) == (game.result, record)
    assert played_back(Record.from_dict(record), 0).result is None


def test_an_ordinary_result_and_record_do_not_mention_stopping():
    game = game_at("classic", stock="1")
    game.play("S-B1")
    assert repr(game.result) == "Result(winners=(0,), points=35, blocked=False)"
    assert "stopped" not in {*game.result.to_dict(), *game.record()}
    for stopped, cause in ((True, "its last move ends the round"), ("yes", "stopped must be true or false")):
        with pytest.raises(RecordError, match=cause):
            Game.from_record(game.record() | {"stopped": stopped})
