"""What a new local game is to be."""

import difflib
import getpass
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from skipbo._bots.levels import BOT_NAMES
from skipbo._engine.errors import SkipBoError, quoted
from skipbo._engine.game import Game
from skipbo._engine.match import check_goal
from skipbo._engine.rules import Rules
from skipbo._tables.commands.text import read_name
from skipbo._tables.errors import TableError
from skipbo._tables.model.settings import Settings
from skipbo._terminal.words import safe_text
from skipbo._text.words import listed

DEFAULT_LEVEL = "casual"
_LAST_GAME = "last-game.json"
_FEWEST_FOR_TEAMS = 4


@dataclass(frozen=True)
class NewGame:
    """`players` has a bot's level or a person's name for each seat."""

    players: tuple[str, ...]
    rules: Rules
    settings: Settings = Settings()
    seed: int | None = None

    def __post_init__(self) -> None:
        if len(self.players) != self.rules.players:
            raise SkipBoError(f"{len(self.players)} players do not fit {self.rules.players} seats")
        check_people(self.people)
        goal, starter = self.settings, self.settings.starter
        check_goal(goal.target, goal.rounds, goal.minutes, goal.scoring)
        if starter is not None and not 0 <= starter < self.rules.players:
            raise SkipBoError(f"the starter must be a seat from 1 to {self.rules.players}")
        Game(self.rules, self.seed)  # refuses a bad seed before anything is stored

    @property
    def people(self) -> list[str]:
        return [player for player in self.players if player not in BOT_NAMES]

    @property
    def summary(self) -> str:
        return listed([f"{name} bot" if name in BOT_NAMES else safe_text(name) for name in self.players])

    @classmethod
    def filled(
        cls, players: Sequence[str] = (), options: Mapping[str, Any] | None = None, **more: Any
    ) -> Self:
        """Seat the user first if no person is named, and give the seats left over to bots."""
        options = options or {}
        for player in players:
            _check_spelling(player)
        levels = [player for player in players if player in BOT_NAMES]
        seated = [own_name(), *players] if len(levels) == len(players) else list(players)
        count = max(len(seated), 2)
        if options.get("teams"):
            count = max(count + count % 2, _FEWEST_FOR_TEAMS)
        if isinstance(options.get("stock"), list):
            count = max(count, len(options["stock"]))
        rules = Rules.from_dict({"players": count, **options})
        spare = [levels[-1] if levels else DEFAULT_LEVEL] * (rules.players - len(seated))
        return cls((*seated, *spare), rules, **more)

    @classmethod
    def last_used(cls, folder: Path) -> Self:
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, TableError):
            kept = json.loads((folder / _LAST_GAME).read_bytes())
            checked = {"target": kept["target"] and int(kept["target"]), "hints": bool(kept["hints"]) or None}
            return cls(tuple(kept["players"]), Rules.from_dict(kept["rules"]), Settings.among(kept | checked))
        return cls.filled()

    def remember(self, folder: Path) -> None:
        kept = {
            "players": self.players,
            "rules": self.rules.to_dict(),
            **self.settings.to_dict(),
            "starter": None,
        }
        with suppress(OSError):  # only a convenience
            (folder / _LAST_GAME).write_text(json.dumps(kept))


def own_name() -> str:
    with suppress(OSError, KeyError, ImportError, TableError):
        return read_name(getpass.getuser().capitalize())
    return "Player"


def check_people(names: Sequence[str]) -> None:
    if not names:
        raise SkipBoError("at least one player has to be a person")
    if len({read_name(name) for name in names}) < len(names):
        raise SkipBoError("each person needs a different name")


def _check_spelling(player: str) -> None:
    """A mistyped level would otherwise take a seat as a person."""
    close = difflib.get_close_matches(player.lower(), BOT_NAMES, 1, cutoff=0.8)
    if close and player not in BOT_NAMES and (player.islower() or player.lower() in BOT_NAMES):
        raise SkipBoError(f"there is no bot called {quoted(player)}; did you mean {close[0]}?")
