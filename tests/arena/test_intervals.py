import random
from math import sqrt

import pytest

from skipbo._arena.intervals import win_interval


def test_with_one_round_a_deal_it_is_close_to_wilsons_interval():
    assert win_interval([1] * 810 + [0] * 190) == pytest.approx((0.7845, 0.8331), abs=0.0002)


def test_deals_that_the_cards_decide_narrow_it():
    low, high = win_interval([0.5] * 1800 + [1] * 200)
    assert (high - low) / 2 == pytest.approx(1.96 * 0.15 / sqrt(2000), rel=0.01)


def test_a_few_deals_that_agree_prove_little():
    assert win_interval([1] * 5) == pytest.approx((0.5655, 1), abs=0.0001)
    assert win_interval([0] * 5) == pytest.approx((0, 0.4345), abs=0.0001)
    assert win_interval([0.5] * 2)[1] > 0.8


@pytest.mark.parametrize("deals", [10, 200])
@pytest.mark.parametrize(
    "chances", [(0.16, 0.48, 0.36), (0.02, 0.86, 0.12), (0.4, 0, 0.6), (0.01, 0.18, 0.81)]
)
def test_it_holds_the_true_rate_about_nineteen_times_in_twenty(chances, deals):
    rng = random.Random(1)
    truth = chances[1] / 2 + chances[2]
    intervals = [win_interval(rng.choices((0, 0.5, 1), chances, k=deals)) for _ in range(1000)]
    held = sum(low <= truth <= high for low, high in intervals)
    assert 930 <= held <= (970 if deals > 100 else 1000)
