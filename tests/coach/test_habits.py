"""A fault is said to be falling only when the rounds bear it out."""

import random

from skipbo._coach.habits import habits


def a_round(count, decisions=60, kind="feeds", cost=0.03):
    return {"decisions": decisions, "faults": [{"at": 0, "kind": kind, "cost": cost}] * count}


def falls(rounds):
    return any(habit["falling"] for habit in habits(rounds, rounds))


def played(rng, rates):
    """Rounds differ in length, and some offer far more chances to go wrong."""
    for rate in rates:
        decisions, odds = rng.randint(20, 120), rate * rng.expovariate(1) ** 0.5
        yield a_round(sum(rng.random() < odds for _ in range(decisions)), decisions)


def test_the_commonest_kind_comes_first_with_what_one_costs():
    rounds = [a_round(1, kind="misses_win", cost=0.5), a_round(1, cost=0.02), a_round(2, cost=0.05)]
    assert habits(rounds, rounds) == [
        {"kind": "feeds", "count": 3, "cost": 0.04, "falling": False},
        {"kind": "misses_win", "count": 1, "cost": 0.5, "falling": False},
    ]


def test_a_steady_player_is_seldom_told_so_and_one_who_improves_mostly_is():
    rng = random.Random(1)
    for rate in (0.005, 0.1):
        assert sum(falls([*played(rng, [rate] * 20)]) for _ in range(500)) <= 12
    assert sum(falls([*played(rng, [0.025] * 15 + [0.1] * 15)]) for _ in range(100)) >= 85
    assert not any(falls([*played(rng, [0.1] * 15 + [0.025] * 15)]) for _ in range(100))


def test_few_rounds_shorter_rounds_and_help_are_no_progress():
    better = [a_round(0)] * 5 + [a_round(8)] * 5
    assert falls(better)
    assert not falls(better[2:-2])
    assert not falls([a_round(1, 10)] * 10 + [a_round(8, 80)] * 10 + [a_round(0, 0)])
    assert not habits(better, better[5:])[0]["falling"]
