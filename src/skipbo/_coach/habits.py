"""A player's faults over many rounds, by kind."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from typing_extensions import TypedDict

from skipbo._coach.hints import DIGITS
from skipbo._coach.shapes import StoredFigures

_SURE = 2.33  # standard errors, which chance passes about once in a hundred times


class Habit(TypedDict):
    kind: str
    count: int
    cost: float  # of one, on average
    falling: bool


def habits(rounds: Sequence[StoredFigures], unaided: Sequence[StoredFigures]) -> list[Habit]:
    """The commonest first. Rounds are newest first, and only the `unaided` among them can show progress."""
    costs = defaultdict(list)
    for figures in rounds:
        for fault in figures["faults"]:
            costs[fault["kind"]].append(fault["cost"])
    return [
        {
            "kind": kind,
            "count": len(each),
            "cost": round(fmean(each), DIGITS),
            "falling": _falls(kind, unaided),
        }
        for kind, each in sorted(costs.items(), key=lambda item: (-len(item[1]), -sum(item[1])))
    ]


def _falls(kind: str, rounds: Sequence[StoredFigures]) -> bool:
    """Whether the newer half of the rounds has clearly less than its share, going by decisions."""
    rounds = [each for each in rounds if each["decisions"]]
    counts = [sum(fault["kind"] == kind for fault in each["faults"]) for each in rounds]
    total, half = sum(counts), len(rounds) // 2
    if not (total and half):
        return False
    rate = total / sum(each["decisions"] for each in rounds)
    due = [rate * each["decisions"] for each in rounds]
    # Faults come in clusters, so rounds differ more than their lengths explain.
    spread = sum((count - mean) ** 2 / mean for count, mean in zip(counts, due, strict=True)) / (len(due) - 1)
    variance = max(1, spread) * sum(due[:half]) * sum(due[half:]) / total
    return sum(due[:half]) - sum(counts[:half]) > _SURE * sqrt(variance)
