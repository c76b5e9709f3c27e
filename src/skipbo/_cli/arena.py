"""`skipbo arena`."""

import json
import secrets
import signal
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from skipbo._arena.plan import Plan
from skipbo._bots.levels import BOT_NAMES
from skipbo._cli.rule_options import with_rule_options
from skipbo._engine.layout import MAX_PLAYERS
from skipbo._engine.rules import Rules

_FORFEITS_SHOWN = 5
_BOTS_HELP = f"For each seat or team: {', '.join(BOT_NAMES)}, or cmd:COMMAND for a program of your own."
_TIMEOUT_HELP = "What a cmd: bot may take for a move, and six times that for its first."


@with_rule_options
def arena(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=_BOTS_HELP)],
    *,
    games: Annotated[int, typer.Option(metavar="N", help="Rounds, rounded up to whole deals.")] = 1000,
    rule_options: dict[str, Any],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the deals.", show_default="random")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Worker processes.", show_default="all cores")
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help=_TIMEOUT_HELP)] = 10,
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
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from skipbo._arena.tournament import run

    if not 2 <= len(bots) <= MAX_PLAYERS:
        raise typer.TyperException(f"give from 2 to {MAX_PLAYERS} bots, as in: skipbo arena casual beginner")
    one_for_each_team = rule_options.get("teams") and len(bots) <= MAX_PLAYERS // 2
    rules = Rules.from_dict({"players": len(bots) * (2 if one_for_each_team else 1)} | rule_options)
    seed = secrets.randbelow(10**9) if seed is None else seed
    plan = Plan(bots, rules, games, seed, timeout, records and records.expanduser())
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))  # so that the bots are ended
    columns, hidden = (*Progress.get_default_columns(), MofNCompleteColumn()), not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as progress:
        bar = progress.add_task("Playing", total=plan.deals * plan.rotations)
        report = run(plan, jobs, lambda: progress.advance(bar))
    print(json.dumps(report.to_dict(), indent=2) if as_json else report.as_text(), flush=True)
    for forfeit in report.forfeits[:_FORFEITS_SHOWN]:
        rounds = "1 round, on" if forfeit.rounds == 1 else f"{forfeit.rounds:,} rounds, from"
        when = f"{rounds} deal {forfeit.first_deal}"
        print(f"{forfeit.bot} forfeits {when}: it {forfeit.reason}", file=sys.stderr)
    if len(report.forfeits) > _FORFEITS_SHOWN:
        print("The --json report lists every forfeit.", file=sys.stderr)
