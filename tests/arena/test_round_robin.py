import json
import math
import random
import re

import pytest

from skipbo._arena import ratings as ratings_module
from skipbo._arena.ratings import ratings
from tests.support.commands import run_in_process

FLAGS = ("--games=20", "--stock=4", "--seed=1", "--jobs=1")


def chance(lead):
    return 1 / (1 + 10 ** (-lead / 400))


def test_exact_rates_give_back_the_ratings_that_made_them():
    truth = [0, -200, 150]
    scores = {(a, b): [chance(truth[a] - truth[b])] * 1000 for a, b in [(0, 1), (0, 2), (1, 2)]}
    assert [rating for rating, _, _ in ratings(scores)] == pytest.approx(truth, abs=1)


def test_the_intervals_hold_the_truth_about_95_times_in_100(monkeypatch):
    monkeypatch.setattr(ratings_module, "_SAMPLES", 200)
    rng, truth, held = random.Random(1), [0, 100, -100], []
    for _ in range(60):
        scores = {
            (a, b): [float(rng.random() < chance(truth[a] - truth[b])) for _ in range(50)]
            for a, b in [(0, 1), (0, 2), (1, 2)]
        }
        held += [
            low <= true <= high for true, (_, low, high) in zip(truth, ratings(scores), strict=True) if true
        ]
    assert 0.89 <= sum(held) / len(held) < 0.99


@pytest.mark.parametrize("deals", [1, 10, 5000])
def test_a_clean_sweep_is_finite_and_far_from_certain(deals):
    first, (rating, low, high) = ratings({(0, 1): [0.0] * deals})
    assert rating == pytest.approx(400 * math.log10(2 * deals + 1))
    assert first == (0, 0, 0)
    assert low + 100 < rating < high - 100


def test_each_pair_plays_as_it_would_alone(tmp_path):
    bots = "random", "mine=casual", "beginner"
    report = json.loads(
        run_in_process("arena", *bots, "--round-robin", "--json", "--records", tmp_path, *FLAGS)[1]
    )
    assert " ".join(report) == "rules seed ratings pairs"
    best, _, worst = sorted(report["ratings"], key=lambda each: -each["rating"])
    assert (report["ratings"][::2], worst["name"]) == ([best, worst], "random")
    assert worst == {"name": "random", "rating": 0, "interval": [0, 0]}
    assert 0 < best["interval"][0] < best["rating"] < best["interval"][1]
    alone = json.loads(run_in_process("arena", *bots[1:], "--json", *FLAGS).output)
    assert [(bot["name"], bot["wins"]) for bot in report["pairs"][2]["bots"]] == [
        (bot["name"], bot["wins"]) for bot in alone["bots"]
    ]
    assert {path.name: len([*path.iterdir()]) for path in tmp_path.iterdir()} == {
        "1-v-2": 20,
        "1-v-3": 20,
        "2-v-3": 20,
    }


def test_the_table_ranks_teams_and_explains_forfeits():
    _, output, errors = run_in_process("arena", "cmd:false", "casual", "--round-robin", "--teams", *FLAGS)
    assert re.search(
        r"^1 casual +\+\d+ +\+\d+ to \+\d+ +- +100.0%\n2 cmd:false +0 +- +0.0% +-$", output, re.M
    )
    assert "cmd:false forfeits" in errors


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["casual"], "give from 2"),
        (["casual", "casual", "--players=3"], "played in pairs"),
        (["casual"] * 7 + ["genius"], "no bot called 'genius'"),
    ],
)
def test_a_mistake_is_found_before_any_round(arguments, cause):
    status, output, errors = run_in_process("arena", "--round-robin", "--games=1000000", *arguments)
    assert (status, output, cause in errors) == (1, "", True)
