import pytest

from benchmarks.rating import one_round
from skipbo import Rules
from skipbo._coach.decisions import least_shrinkage
from skipbo._coach.rating import LOSS_A_TURN, LOWEST, RATINGS, Play, rate
from skipbo._engine.rules import PRESET_NAMES


def like(level, preset="open", turns=30):
    return Play(preset, Play(preset, 0, turns).loss_of(level), turns)


@pytest.mark.parametrize("level", RATINGS)
def test_losing_as_much_as_a_bot_gives_its_rating_in_any_mix_of_presets(level):
    for presets in (*([each] for each in PRESET_NAMES), PRESET_NAMES):
        rating = rate([like(level, preset) for preset in presets])
        assert (rating["value"], rating["level"]) == (RATINGS[level], level)


def test_the_scale_runs_one_way():
    assert LOSS_A_TURN.keys() == set(PRESET_NAMES)
    for preset in PRESET_NAMES:
        values = [rate([Play(preset, loss / 2, 30)])["value"] for loss in range(1000)]
        assert values == sorted(values, reverse=True)
        assert (values[0], values[-1]) == (RATINGS["expert"], LOWEST)


def test_the_margin_narrows_with_more_rounds():
    one, ten, thirty = (rate([like("casual")] * rounds)["margin"] for rounds in (1, 10, 30))
    assert one > 2 * ten > 2 * thirty > 0


def test_rounds_without_a_whole_turn_give_no_rating():
    assert rate([]) is None
    assert rate([Play("open", 0.5, 0)]) is None


@pytest.mark.parametrize(("preset", "players"), [("open", 4), ("open", 6), ("classic", 5)])
def test_a_bot_in_a_crowd_is_rated_as_it_is_with_two(preset, players):
    rules = Rules.preset(preset, players=players)
    rating = rate([one_round(rules, "beginner", "beginner", seed) for seed in range(60)])
    assert abs(rating["value"] - RATINGS["beginner"]) < rating["margin"] < 110


@pytest.mark.parametrize(("preset", "with_two"), [("open", 0.43), ("classic", 0.68)])
def test_more_of_a_small_gap_counts_the_more_sides_there_are(preset, with_two):
    shares = [least_shrinkage(Rules.preset(preset, players=players)) for players in range(2, 7)]
    assert shares == sorted(set(shares))
    assert (
        shares[0] == pytest.approx(with_two) == least_shrinkage(Rules.preset(preset, players=4, teams=True))
    )
    assert shares[-1] < 1
