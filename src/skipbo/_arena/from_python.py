"""`arena`: a tournament in the caller's own process, where a notebook's classes and a bot's state live."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from skipbo._bots.levels import BOT_NAMES, Bot, make_bot
from skipbo._engine.errors import SkipBoError, quoted
from skipbo._engine.fields import Fields
from skipbo._engine.layout import MAX_PLAYERS
from skipbo._engine.rules import Rules, checked_rules
from skipbo._engine.shuffle import checked_seed

if TYPE_CHECKING:
    from skipbo._arena.report import Report

_MOST_GAMES = 10**9


def arena(
    bots: Mapping[str, Bot | str], rules: Rules | None = None, games: int = 1000, seed: int | None = None
) -> "Report":
    """Play named bots against each other, each deal from every seat. The report prints as a table."""
    from skipbo._arena.schedule import Schedule, new_seed
    from skipbo._arena.tournament import run

    if not isinstance(bots, Mapping) or not 2 <= len(bots) <= MAX_PLAYERS:
        example = '{"mine": MyBot(), "casual": make_bot("casual")}'
        raise SkipBoError(f"bots must be a dict of 2 to {MAX_PLAYERS} bots by name, such as {example}")
    for name in bots:
        if not isinstance(name, str):
            raise SkipBoError(f"each bot's name must be text, not {quoted(name)}")
    schedule = Schedule(
        [_by_name(bot) for bot in bots.values()],
        Rules(players=len(bots)) if rules is None else checked_rules(rules),
        Fields(SkipBoError).integer(games, "games", 1, _MOST_GAMES),
        new_seed() if seed is None else checked_seed(seed),
        names=list(bots),
    )
    return run(schedule, jobs=1)


def _by_name(bot: Bot | str) -> Bot | str:
    """By its name, a built-in bot can play compiled."""
    return next((name for name in BOT_NAMES if type(bot) is type(own := make_bot(name)) and bot == own), bot)
