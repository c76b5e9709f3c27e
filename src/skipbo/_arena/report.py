"""What a tournament showed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import ceil, fsum
from typing import Any

from skipbo._arena.intervals import win_interval
from skipbo._arena.plan import Plan
from skipbo._arena.rounds import Round
from skipbo._engine.rules import Rules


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


@dataclass(frozen=True)
class Forfeits:
    """The forfeits of one bot for one reason, with the first deal (from 1) on which it happened."""

    bot: str
    reason: str
    rounds: int
    first_deal: int


@dataclass(frozen=True)
class Report:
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
        return asdict(self) | {"rules": self.rules.to_dict()}

    def as_text(self) -> str:
        rows: list[tuple[str, ...]] = [("bot", "wins", "95% interval", "forfeits", "ms a turn", "p99")]
        for one in self.bots:
            times = ("-" if ms is None else f"{ms:.1f}" for ms in (one.median_turn_ms, one.p99_turn_ms))
            interval = f"{one.interval[0]:.1%} to {one.interval[1]:.1%}"
            rows.append((one.name, f"{one.win_rate:.1%}", interval, str(one.forfeits), *times))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join([bot.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) for bot, *rest in rows]
        total = f"{self.games:,} rounds in {self.seconds:.1f} s, from seed {self.seed}"
        return "\n".join([*lines, "", f"{total}: {self.blocked:,} blocked, {self.unfinished:,} unfinished."])


def summarise(plan: Plan, rounds: Sequence[Round], seconds: float) -> Report:
    rounds = sorted(rounds, key=lambda played: (played.deal, played.rotation))
    return Report(
        rules=plan.rules,
        seed=plan.seed,
        games=len(rounds),
        deals=plan.deals,
        blocked=sum(played.result.blocked for played in rounds if played.result),
        unfinished=sum(not (played.result or played.forfeits) for played in rounds),
        seconds=round(seconds, 3),
        bots=tuple(_standing(plan, rounds, entrant) for entrant in range(len(plan.entrants))),
        forfeits=_forfeits(plan, rounds),
    )


def _standing(plan: Plan, rounds: Sequence[Round], entrant: int) -> Standing:
    shares = [played.shares[entrant] for played in rounds]
    step = plan.rotations
    deal_rates = [fsum(shares[first : first + step]) / step for first in range(0, len(shares), step)]
    times = sorted(seconds for played in rounds for seconds in played.turn_seconds[entrant])
    forfeiters = [{place % len(plan.entrants) for place in played.forfeits} for played in rounds]
    return Standing(
        name=plan.entrants[entrant],
        wins=fsum(shares),
        win_rate=fsum(shares) / len(shares),
        interval=win_interval(deal_rates),
        forfeits=sum(entrant in each for each in forfeiters),
        median_turn_ms=_quantile_ms(times, 0.5),
        p99_turn_ms=_quantile_ms(times, 0.99),
    )


def _quantile_ms(seconds: Sequence[float], share: float) -> float | None:
    return round(1000 * seconds[ceil(share * len(seconds)) - 1], 3) if seconds else None


def _forfeits(plan: Plan, rounds: Sequence[Round]) -> tuple[Forfeits, ...]:
    counts: Counter[tuple[str, str]] = Counter()
    first_deals: dict[tuple[str, str], int] = {}
    for played in rounds:
        for kind in dict.fromkeys((plan.lineup[place], reason) for place, reason in played.forfeits.items()):
            counts[kind] += 1
            first_deals.setdefault(kind, played.deal + 1)
    return tuple(Forfeits(*kind, count, first_deals[kind]) for kind, count in counts.items())
