"""Every pair of a list of bots, on the same deals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from skipbo._arena.entrants import starter_of
from skipbo._arena.ratings import ratings
from skipbo._arena.report import Forfeits, Report, as_table, deal_rates, summarise
from skipbo._arena.schedule import Schedule
from skipbo._arena.tournament import play, prepare_folder
from skipbo._engine.errors import SkipBoError

Pair = tuple[int, int]


@dataclass(frozen=True)
class RoundRobin:
    names: Sequence[str]
    ratings: Sequence[tuple[float, float, float]]  # each with the ends of its interval
    pairs: Mapping[Pair, Report]

    @property
    def forfeits(self) -> list[Forfeits]:
        return [each for report in self.pairs.values() for each in report.forfeits]

    @property
    def _ranking(self) -> list[int]:
        return sorted(range(len(self.names)), key=lambda bot: -self.ratings[bot][0])

    def to_dict(self) -> dict[str, Any]:
        pairs = [report.to_dict() for report in self.pairs.values()]
        rated = [(self.names[bot], *(round(x, 1) for x in self.ratings[bot])) for bot in self._ranking]
        return {
            "rules": pairs[0]["rules"],
            "seed": pairs[0]["seed"],
            "ratings": [{"name": name, "rating": rating, "interval": ends} for name, rating, *ends in rated],
            "pairs": pairs,
        }

    def as_text(self) -> str:
        ranking = self._ranking
        rows = [("bot", "rating", "95% interval", *(f"v {rank + 1}" for rank in range(len(ranking))))]
        for rank, bot in enumerate(ranking, 1):
            rating, low, high = (f"{round(x):+}" for x in self.ratings[bot])
            rates = (self._win_rate(bot, other) for other in ranking)
            rated = (rating, f"{low} to {high}") if bot else ("0", "-")
            rows.append((f"{rank} {self.names[bot]}", *rated, *rates))
        return as_table(rows, list(self.pairs.values()))

    def _win_rate(self, bot: int, other: int) -> str:
        report = self.pairs.get((min(bot, other), max(bot, other)))
        return f"{report.bots[bot > other].win_rate:.1%}" if report else "-"


def pairings(first: Schedule, bots: Sequence[str], names: Sequence[str]) -> dict[Pair, Schedule]:
    """A schedule like `first` for each pair. Whatever can be checked is, before any pair has played."""
    if len(first.rules.sides) != 2:
        raise SkipBoError("a round robin is played in pairs: use two players, or four with --teams")
    for bot in bots:
        starter_of(bot, first.timeout)
    schedules = {}
    for one, other in combinations(range(len(bots)), 2):
        folder = first.records and prepare_folder(first.records / f"{one + 1}-v-{other + 1}")
        pair = [bots[one], bots[other]]
        schedules[one, other] = replace(first, bots=pair, names=[names[one], names[other]], records=folder)
    return schedules


def run_pairs(
    schedules: Mapping[Pair, Schedule], names: Sequence[str], jobs: int | None, on_round: Callable[[], object]
) -> RoundRobin:
    reports, scores = {}, {}
    for pair, schedule in schedules.items():
        rounds, seconds = play(schedule, jobs, on_round)
        reports[pair] = summarise(schedule, rounds, seconds)
        # A round that nobody won counts as a draw.
        rates = zip(deal_rates(schedule, rounds, 0), deal_rates(schedule, rounds, 1), strict=True)
        scores[pair] = [(1 + won - lost) / 2 for won, lost in rates]
    return RoundRobin(names, ratings(scores), reports)
