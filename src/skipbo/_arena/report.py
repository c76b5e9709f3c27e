"""What a tournament showed."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import ceil, fsum
from typing import Any

from skipbo._arena.intervals import win_interval
from skipbo._arena.rounds import Round
from skipbo._arena.schedule import Schedule
from skipbo._bots.compiled.loader import has_numba
from skipbo._bots.tree import BUDGETS
from skipbo._engine.rules import Rules
from skipbo._text.words import listed

_FORFEITS_SHOWN = 5


@dataclass(frozen=True)
class Standing:
    """One entrant's results. Its times are None if it finished no turn."""

    name: str
    wins: float
    win_rate: float
    interval: tuple[float, float]
    forfeits: int
    median_turn_ms: float | None
    p99_turn_ms: float | None
    smaller_search: bool  # a built-in bot of it played below its level


@dataclass(frozen=True)
class Forfeits:
    """The forfeits of one bot for one reason, with the first deal (from 1) on which it happened."""

    bot: str
    reason: str
    rounds: int
    first_deal: int


@dataclass(frozen=True, repr=False)
class Report:
    """It prints as the command's table, and `to_dict()` is the command's JSON."""

    rules: Rules
    seed: int
    games: int
    deals: int
    blocked: int
    unfinished: int
    seconds: float
    bots: tuple[Standing, ...]
    forfeits: tuple[Forfeits, ...]

    def to_dict(self) -> dict[str, Any]:
        return dict(
            json.loads(json.dumps(asdict(self) | {"rules": self.rules.to_dict()}))
        )  # lists for tuples

    def __repr__(self) -> str:
        return "\n".join([self.as_text(), *explained(self.forfeits)])

    def as_text(self) -> str:
        rows: list[tuple[str, ...]] = [("bot", "wins", "95% interval", "forfeits", "ms a turn", "p99")]
        for one in self.bots:
            times = ("-" if ms is None else f"{ms:.1f}" for ms in (one.median_turn_ms, one.p99_turn_ms))
            interval = f"{one.interval[0]:.1%} to {one.interval[1]:.1%}"
            rows.append((one.name, f"{one.win_rate:.1%}", interval, str(one.forfeits), *times))
        return as_table(rows, [self])


def as_table(rows: Sequence[Sequence[str]], reports: Sequence[Report]) -> str:
    """Aligned rows, above the totals of the reports that they come from."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([bot.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) for bot, *rest in rows]
    counts = [(each.games, each.seconds, each.blocked, each.unfinished) for each in reports]
    games, seconds, blocked, unfinished = map(sum, zip(*counts, strict=True))
    total = f"{games:,} rounds in {seconds:.1f} s, from seed {reports[0].seed}"
    lines += ["", f"{total}: {blocked:,} blocked, {unfinished:,} unfinished."]
    if weaker := sorted({one.name for each in reports for one in each.bots if one.smaller_search}):
        lines.append(f"Without Numba, {listed(weaker)} played with a smaller search, below full strength.")
    return "\n".join(lines)


def explained(forfeits: Sequence[Forfeits]) -> list[str]:
    lines = []
    for each in forfeits[:_FORFEITS_SHOWN]:
        rounds = "1 round, on" if each.rounds == 1 else f"{each.rounds:,} rounds, from"
        lines.append(f"{each.bot} forfeits {rounds} deal {each.first_deal}: it {each.reason}")
    return lines + ["The report's JSON lists every forfeit."] * (len(forfeits) > _FORFEITS_SHOWN)


def summarise(schedule: Schedule, rounds: Sequence[Round], seconds: float) -> Report:
    return Report(
        rules=schedule.rules,
        seed=schedule.seed,
        games=len(rounds),
        deals=schedule.deals,
        blocked=sum(played.result.blocked for played in rounds if played.result),
        unfinished=sum(not (played.result or played.forfeits) for played in rounds),
        seconds=round(seconds, 3),
        bots=tuple(_standing(schedule, rounds, entrant) for entrant in range(len(schedule.entrants))),
        forfeits=_forfeits(schedule, rounds),
    )


def deal_rates(schedule: Schedule, rounds: Sequence[Round], entrant: int) -> list[float]:
    """An entrant's win rate on each deal."""
    shares, step = [played.shares[entrant] for played in rounds], schedule.rotations
    return [fsum(shares[first : first + step]) / step for first in range(0, len(shares), step)]


def _standing(schedule: Schedule, rounds: Sequence[Round], entrant: int) -> Standing:
    shares = [played.shares[entrant] for played in rounds]
    times = sorted(seconds for played in rounds for seconds in played.turn_seconds[entrant])
    forfeiters = [{place % len(schedule.entrants) for place in played.forfeits} for played in rounds]
    bots = (schedule.bots[schedule.seating[seat]] for seat in schedule.rules.sides[entrant])
    return Standing(
        name=schedule.entrants[entrant],
        wins=fsum(shares),
        win_rate=fsum(shares) / len(shares),
        interval=win_interval(deal_rates(schedule, rounds, entrant)),
        forfeits=sum(entrant in each for each in forfeiters),
        median_turn_ms=_quantile_ms(times, 0.5),
        p99_turn_ms=_quantile_ms(times, 0.99),
        smaller_search=any(isinstance(bot, str) and bot in BUDGETS for bot in bots) and not has_numba(),
    )


def _quantile_ms(seconds: Sequence[float], share: float) -> float | None:
    return round(1000 * seconds[ceil(share * len(seconds)) - 1], 3) if seconds else None


def _forfeits(schedule: Schedule, rounds: Sequence[Round]) -> tuple[Forfeits, ...]:
    counts: Counter[tuple[str, str]] = Counter()
    first_deals: dict[tuple[str, str], int] = {}
    for played in rounds:
        for kind in dict.fromkeys(
            (schedule.lineup[place], reason) for place, reason in played.forfeits.items()
        ):
            counts[kind] += 1
            first_deals.setdefault(kind, played.deal + 1)
    return tuple(Forfeits(*kind, count, first_deals[kind]) for kind, count in counts.items())
