"""Win rates of the built-in bots: `python -m benchmarks.strength [GROUP ...]`, as Markdown rows.

The deals come from the arena's hashed seeds, which training never uses. Tune on another --seed.
"""

import argparse
from collections.abc import Iterator
from itertools import pairwise

from skipbo._arena.schedule import Schedule
from skipbo._arena.tournament import run
from skipbo._bots.levels import BOT_NAMES
from skipbo._engine.rules import PRESET_NAMES, Rules

MAIN_PRESETS, OTHER_PRESETS = PRESET_NAMES[:2], PRESET_NAMES[2:]
STEPS = list(pairwise(BOT_NAMES[1:-1]))  # the step to `master` is small, and needs `benchmarks.duel`

Matchup = tuple[str, list[str], Rules]


def ladder() -> Iterator[Matchup]:
    for preset in MAIN_PRESETS:
        for weaker, stronger in STEPS:
            yield preset, [stronger, weaker], Rules.preset(preset)


def novice() -> Iterator[Matchup]:
    """The target is 25 to 35%."""
    for preset in PRESET_NAMES:
        yield preset, ["novice", "beginner"], Rules.preset(preset)


def others() -> Iterator[Matchup]:
    for preset in OTHER_PRESETS:
        for weaker, stronger in (*STEPS, ("casual", "expert")):
            yield preset, [stronger, weaker], Rules.preset(preset)


def tables() -> Iterator[Matchup]:
    for preset in MAIN_PRESETS:
        yield f"{preset}, four players", ["expert", "casual"], Rules.preset(preset, players=4)
        yield f"{preset}, two pairs", ["expert", "casual"], Rules.preset(preset, players=4, teams=True)


def company() -> Iterator[Matchup]:
    """Larger tables with every level, to see how often a round is blocked."""
    for preset in MAIN_PRESETS:
        for players in range(3, 7):
            rules = Rules.preset(preset, players=players)
            yield f"{preset}, {players} players", [*reversed(BOT_NAMES)][:players], rules


GROUPS = {"ladder": ladder, "novice": novice, "others": others, "tables": tables, "company": company}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)}; all if none")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    print("| bots | rules | rounds | the first wins | blocked or unfinished | its turn: median, p99 |")
    for group in options.groups or GROUPS:
        for label, bots, rules in GROUPS[group]():
            report = run(Schedule(bots, rules, options.games, options.seed), options.jobs)
            first = report.bots[0]
            low, high = first.interval
            wins = f"{first.win_rate:.1%} ({low:.1%} to {high:.1%})"
            times = f"{first.median_turn_ms} ms, {first.p99_turn_ms} ms"
            row = ", ".join(bots), label, report.games, wins, report.blocked + report.unfinished, times
            print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
