"""`skipbo arena`."""

import json
import signal
import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from skipbo._arena.schedule import Schedule, new_seed
from skipbo._cli.bot import BOT_HELP, TimeoutOption
from skipbo._cli.rule_options import with_rule_options
from skipbo._engine.layout import MAX_PLAYERS
from skipbo._engine.rules import Rules

_ROUND_ROBIN_HELP = "Play every pair of the bots, --games rounds each, and rate them."


@with_rule_options
def arena(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=f"For each seat or team: {BOT_HELP}")],
    *,
    games: Annotated[int, typer.Option(metavar="N", help="Rounds, rounded up to whole deals.")] = 1000,
    round_robin: Annotated[bool, typer.Option("--round-robin", help=_ROUND_ROBIN_HELP)] = False,
    rule_options: dict[str, Any],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the deals.", show_default="random")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Worker processes.", show_default="all cores")
    ] = None,
    timeout: TimeoutOption = 10,
    records: Annotated[Path | None, typer.Option(metavar="DIR", help="Save every round here.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
) -> None:
    """Play bots against each other.

    Every deal is played from every seat, so that nobody gets better cards.

    \b
    Examples:
      skipbo arena casual beginner --games 4000 --rules classic
      skipbo arena casual beginner --players 4     (one against three)
      skipbo arena casual beginner --teams --json
      skipbo arena "cmd:python my_bot.py" casual --records rounds
      skipbo arena mine=my_bot:MyBot random casual expert --round-robin
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from skipbo._arena.entrants import named
    from skipbo._arena.report import explained
    from skipbo._arena.round_robin import pairings, run_pairs
    from skipbo._arena.tournament import run

    seated = 2 if round_robin else len(bots)
    if len(bots) < 2 or seated > MAX_PLAYERS:
        wanted = f"from 2 to {MAX_PLAYERS} bots, or more with --round-robin"
        raise typer.TyperException(f"give {wanted}, as in: skipbo arena casual beginner")
    names, specs = zip(*map(named, bots), strict=True)
    one_for_each_team = rule_options.get("teams") and seated <= MAX_PLAYERS // 2
    rules = Rules.from_dict({"players": seated * (2 if one_for_each_team else 1)} | rule_options)
    seed, folder = new_seed() if seed is None else seed, records and records.expanduser()
    schedule = Schedule(specs[:seated], rules, games, seed, timeout, folder, names=names[:seated])
    pairs = pairings(schedule, specs, names) if round_robin else {}
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))  # so that the bots are ended
    columns, hidden = (*Progress.get_default_columns(), MofNCompleteColumn()), not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as progress:
        bar = progress.add_task("Playing", total=schedule.deals * schedule.rotations * (len(pairs) or 1))
        advance = partial(progress.advance, bar)
        report = run_pairs(pairs, names, jobs, advance) if pairs else run(schedule, jobs, advance)
    print(json.dumps(report.to_dict(), indent=2) if as_json else report.as_text(), flush=True)
    for line in explained(report.forfeits):
        print(line, file=sys.stderr)
