import numpy as np
import pytest

from skipbo import Rules
from skipbo._bots.compiled.rng import new_rng
from skipbo._bots.evaluation.network import load_network
from skipbo._bots.workspace import new_evaluator, new_workspace
from skipbo._engine.states import empty_state
from training import selfplay, train
from training.comparisons import new_comparisons
from training.luck import new_meter
from training.samples import new_samples


def luck_of_rounds(rules, rounds):
    """For each reveal: the seat that moved before it, and each side's luck. Any forecaster must do."""
    network, rng, played = load_network(), new_rng(5), selfplay.new_trajectory()
    tree, evaluator = new_workspace(network, train.BUDGET, compiled=True)
    meter = new_meter(new_evaluator(network, compiled=True))
    samples, forecasts = new_samples(selfplay.LONGEST_ROUND), new_samples(selfplay.LONGEST_ROUND)
    seats, luck = [], []
    for _ in range(rounds):
        state = np.array(empty_state(rules), np.int32)
        count = selfplay.play_round(
            state,
            tree,
            evaluator,
            train.BUDGET,
            meter,
            rng,
            samples,
            forecasts,
            0,
            played,
            0.5,
            new_comparisons(0),
        )
        seats.append(played.seats[:count].copy())
        luck.append(played.luck[:count].copy())
    return np.concatenate(seats), np.concatenate(luck)


@pytest.mark.parametrize("rules", [Rules.preset("classic", stock=8), Rules(players=4, teams=True, stock=4)])
def test_luck_is_nothing_on_average_and_one_sides_gain_is_the_others_loss(rules):
    seats, luck = luck_of_rounds(rules, 120)
    movers_luck = luck[np.arange(len(seats)), seats % 2]
    assert movers_luck.std() > 0.01
    assert abs(movers_luck.mean()) < 4 * movers_luck.std() / len(seats) ** 0.5
    assert np.allclose(luck.sum(axis=1), 0, atol=1e-5)
