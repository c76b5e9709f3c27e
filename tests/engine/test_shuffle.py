"""The seeds are fixed, so these statistics come out the same on every run."""

from collections import Counter
from itertools import permutations
from math import sqrt

import pytest

from skipbo import Game, Rules
from skipbo._engine import shuffle
from tests.support.positions import WILD, game_at


def assert_plausible(observed, expected):
    """Pearson's chi-squared, within four standard deviations either way (Wilson and Hilferty's scale)."""
    assert set(observed) <= set(expected)
    freedom = len(expected) - 1
    statistic = sum((observed[key] - count) ** 2 / count for key, count in expected.items())
    variance = 2 / (9 * freedom)
    assert abs((statistic / freedom) ** (1 / 3) - (1 - variance)) < 4 * sqrt(variance)


def test_the_statistic_notices_a_small_bias():
    with pytest.raises(AssertionError):
        assert_plausible(Counter(a=1150, b=1000, c=850), dict.fromkeys("abc", 1000))


def test_every_order_of_four_cards_is_equally_likely():
    def reshuffled(seed):
        game = game_at({"completed": "shuffle"}, seed, hand="5 12", draw="1 2 3")
        game.play("H12-B1")
        return tuple(game.position()["draw"])

    assert_plausible(Counter(map(reshuffled, range(2400))), dict.fromkeys(permutations((1, 2, 3, 12)), 100))


def test_every_card_is_equally_likely_in_every_place_of_a_deal():
    deals = 1000
    observed = Counter()
    for seed in range(deals):
        dealt = Game(Rules(), seed=seed, starter=0).position()
        observed.update(enumerate(dealt["draw"] + dealt["seats"][0]["stock"] + dealt["seats"][1]["stock"]))
    share = dict.fromkeys(range(1, 13), 12 / 162) | {WILD: 18 / 162}
    places = 162 - 5
    assert_plausible(observed, {(at, card): deals * share[card] for at in range(places) for card in share})


def test_one_shuffle_of_a_round_says_nothing_about_the_next():
    pairs = Counter(
        (shuffle.shuffle_rolls(seed, 0, 5)[4], shuffle.shuffle_rolls(seed, 1, 5)[4]) for seed in range(2500)
    )
    assert_plausible(pairs, {(first, second): 100 for first in range(5) for second in range(5)})


def test_every_seat_is_equally_likely_to_start():
    starters = Counter(shuffle.draw_starter(seed, 6) for seed in range(6000))
    assert_plausible(starters, dict.fromkeys(range(6), 1000))


@pytest.mark.parametrize("bound", [3, 162, 324])
def test_rolls_have_no_modulo_bias(bound):
    # From the top down, so that the words that would bias the roll come first and have to be passed over.
    words = iter(range(2**16 - 1, -1, -1))
    each = 2**16 // bound
    rolls = Counter(shuffle._rolls(words, [bound] * each * bound))
    assert rolls == dict.fromkeys(range(bound), each)
    assert next(words, None) is None


def test_a_game_without_a_seed_gets_a_fresh_one_of_128_bits():
    seeds = {int(Game().record()["seed"]) for _ in range(20)}
    assert len(seeds) == 20
    assert 2**120 < max(seeds) < 2**128


def test_the_seed_hash_is_sha256_of_the_decimal_seed():
    assert shuffle.seed_hash(7) == "7902699be42c8a8e46fbbb4501726517e86b22c56a189f7625a6da49081b2451"
