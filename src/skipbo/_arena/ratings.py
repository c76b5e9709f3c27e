"""Elo ratings, with intervals, from pairs that played the same deals."""

from collections.abc import Mapping, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

_ELO = 400 / log(10)  # points for one unit of log-odds
_SAMPLES = 2000
_PRIOR = 0.5  # made-up deals won by each bot of a pair, which keep a clean sweep's rating finite


def ratings(scores: Mapping[tuple[int, int], Sequence[float]]) -> list[tuple[float, float, float]]:
    """Each bot's rating and its 95% interval, given what the first of each pair scored on each deal.

    The model is Bradley and Terry's, with bot 0 at 0. The interval is a Bayesian bootstrap of the deals.
    """
    first, second = np.array(list(scores)).T
    won = np.array(list(scores.values())).T
    rng, bots = np.random.default_rng(0), second.max() + 1

    def fit(weights: NDArray[np.float64], prior: NDArray[np.float64]) -> NDArray[np.float64]:
        wins = np.zeros((bots, bots))
        wins[first, second], wins[second, first] = weights @ won + prior[0], weights @ (1 - won) + prior[1]
        strengths = _most_likely(wins)
        return _ELO * (strengths - strengths[0:1])

    shape = (2, len(scores))
    samples = [fit(rng.exponential(size=len(won)), rng.gamma(_PRIOR, size=shape)) for _ in range(_SAMPLES)]
    best = fit(np.ones(len(won)), np.full(shape, _PRIOR))
    return list(zip(best.tolist(), *np.quantile(samples, [0.025, 0.975], axis=0).tolist(), strict=True))


def _most_likely(wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """By Newton's method, in steps short enough not to overshoot."""
    games, strengths = wins + wins.T, np.zeros(len(wins))
    for _ in range(200):
        chances = 1 / (1 + np.exp(strengths - strengths[:, None]))
        spread = games * chances * chances.T
        # Adding 1 everywhere holds the mean at 0, which the games leave free.
        step = np.linalg.solve(np.diag(spread.sum(1)) - spread + 1, (wins - games * chances).sum(1))
        strengths += step / max(1, size := np.abs(step).max())
        if size < 1e-6:
            break
    return strengths
