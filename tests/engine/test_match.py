from functools import reduce

from skipbo import Result, Rules
from skipbo._engine.match import Match


def match_after(*rounds, rules=None, target=100, starter=0):
    results = [Result(winners, points, blocked=False) for winners, points in rounds]
    return reduce(Match.after, results, Match(rules or Rules(players=3), starter, target))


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
