"""The tour's stages. A round counts for a stage if it had the stage's rules and opponents.

Nothing else says so, in a table or an export. So changing a stage's game takes away its stars: add one.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from skipbo._engine.rules import Rules

Seats = tuple[str | None, ...]  # each one's bot; the player has the first


class Stage(NamedTuple):
    id: str  # what a stored round keeps, so that stages can be put in another order
    preset: str
    rules: Rules
    bots: Seats
    chapter: str
    par: str  # the level that one has to play better than, for the third star


def _game(preset: str, stock: int | tuple[int, ...], bots: str, **more: Any) -> tuple[str, str, Rules, Seats]:
    seats = (None, *bots.split())
    return (
        f"{preset} {stock} {bots}",
        preset,
        Rules.preset(preset, players=len(seats), stock=stock, **more),
        seats,
    )


_PAR = {
    "kitchen": "novice",
    "garden": "beginner",
    "club": "casual",
    "championship": "casual",
    "masters": "strong",
}
_CHAPTERS = {
    "kitchen": (
        _game("open", (8, 12), "novice"),
        _game("open", 10, "novice"),
        _game("classic", 10, "novice"),
        _game("short", 14, "novice"),
        _game("open", (10, 13), "beginner"),
        _game("classic", 12, "beginner"),
    ),
    "garden": (
        _game("spite", 10, "beginner"),
        _game("open", 8, "beginner casual beginner", teams=True),
        _game("open", 12, "beginner", wild_on_wild=False),
        _game("classic", 10, "novice novice"),
        _game("classic", (11, 13), "casual"),
        _game("short", 15, "casual"),
    ),
    "club": (
        _game("open", 13, "casual"),
        _game("classic", 13, "casual", must_play="ones"),
        _game("classic", 8, "casual casual casual", teams=True),
        _game("spite", (12, 10), "casual"),
        _game("open", 10, "beginner casual"),
        _game("short", 16, "strong"),
    ),
    "championship": (
        _game("open", 14, "strong"),
        _game("classic", 14, "strong", fill_discards=True),
        _game("classic", 9, "strong casual strong", teams=True),
        _game("spite", 12, "strong"),
        _game("open", 12, "expert"),
        _game("classic", 11, "casual strong"),
    ),
    "masters": (
        _game("classic", 14, "expert", wild_completes=False),
        _game("open", 9, "expert strong expert", teams=True),
        _game("open", 15, "master"),
        _game("classic", (15, 13), "master"),
        _game("spite", 9, "expert expert"),
        _game("classic", 10, "master master master"),
    ),
}
STAGES = [Stage(*game, chapter, _PAR[chapter]) for chapter, games in _CHAPTERS.items() for game in games]
_BY_GAME = {(stage.rules, stage.bots): stage for stage in STAGES}


def stage_of(rules: Rules, bots: Sequence[str | None]) -> Stage | None:
    return _BY_GAME.get((rules, tuple(bots)))
