import pytest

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
