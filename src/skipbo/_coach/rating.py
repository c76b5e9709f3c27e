"""Rates a player by what their decisions cost. docs/develop/coach.md has the method."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from typing_extensions import TypedDict

from skipbo._coach.decisions import Decision
from skipbo._coach.hints import side_of

# Both tables belong to the weights: `python -m benchmarks.rating --fit` prints them.
# `master` is in neither, since the coach cannot tell a better player than itself from a worse one.
RATINGS = {"novice": 1000, "beginner": 1158, "casual": 1290, "strong": 1416, "expert": 1566}
LOSS_A_TURN = {
    "open": (0.47, 0.278, 0.184, 0.093, 0.0),
    "classic": (0.582, 0.429, 0.255, 0.138, 0.0),
    "short": (0.571, 0.283, 0.182, 0.084, 0.0),
    "spite": (0.476, 0.365, 0.255, 0.103, 0.0),
}
LOWEST = 100

_DECIDED = 0.02  # Nearer than this to a sure win or loss, the chances say little about a choice.
_MOST_LOSS = 2.0  # of one decision, so that one slip of the finger is not a whole rating
# The same player loses this share more in a turn for each side after the second, by the `start` rule.
_CROWDING = {"any": 0.33, "one": 0.06}
_SPREAD = 2.8  # the standard deviation of a turn's loss, over its mean


class Rating(TypedDict):
    value: int
    margin: int
    level: str


class Play(NamedTuple):
    """How one player played one round."""

    preset: str
    loss: float
    turns: int

    def loss_of(self, level: str) -> float:
        """What that bot would be expected to lose in as many turns."""
        return self.turns * LOSS_A_TURN[self.preset][list(RATINGS).index(level)]

    def beats(self, level: str) -> bool:
        return self.loss < self.loss_of(level)


def loss(decision: Decision) -> float:
    """Its cost, on a scale that is the same whoever is ahead, however many play or cards are left."""
    view = decision.segment.views[0]
    best = decision.best.chances[side_of(view)]
    cards = fmean(seat.stock_count for seat in view.seats)
    lost = min(_MOST_LOSS, (_log_odds(best) - _log_odds(best - decision.cost)) * math.sqrt(1 + cards))
    return lost / (1 + _CROWDING[view.rules.start] * (len(view.rules.sides) - 2))


def ends_rated_turn(decision: Decision) -> bool:
    chance = decision.best.chances[side_of(decision.segment.views[0])]
    return decision.segment.moves[-1].ends_turn and _DECIDED < chance < 1 - _DECIDED


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _DECIDED), 1 - _DECIDED)
    return math.log(chance / (1 - chance))


def rate(plays: Sequence[Play]) -> Rating | None:
    """The rating of a bot that would have lost as much in these rounds, with a 95% margin."""
    if not (turns := sum(play.turns for play in plays)):
        return None
    scale = [(sum(play.loss_of(level) for play in plays), rating) for level, rating in RATINGS.items()]
    total = sum(play.loss for play in plays)
    # A few faultless turns are no proof, so the error is at least that of the best bot with any faults.
    error = 1.96 * _SPREAD * max(total, scale[-2][0]) / math.sqrt(turns)
    high, value, low = (_read_off(scale, max(0, total + sign * error)) for sign in (-1, 0, 1))
    return {
        "value": round(max(LOWEST, value)),
        "margin": math.ceil(max(high - value, value - low)),
        "level": min(RATINGS, key=lambda level: abs(RATINGS[level] - value)),
    }


def _read_off(scale: Sequence[tuple[float, int]], lost: float) -> float:
    """Between the two nearest levels, and below the weakest along the same line."""
    above = next(at for at in range(1, len(scale)) if scale[at][0] <= lost)
    (more, lower), (less, higher) = scale[above - 1 : above + 1]
    return higher - (higher - lower) * (lost - less) / (more - less)
