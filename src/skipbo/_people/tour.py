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
    "kitchen": "beginner",
    "garden": "casual",
    "club": "casual",
    "championship": "strong",
    "masters": "strong",
}
_CHAPTERS = {
    "kitchen": (
        _game("open", (10, 16), "novice"),
        _game("open", (16, 19), "novice"),
        _game("classic", 14, "novice"),
        _game("short", (16, 20), "beginner"),
        _game("open", (17, 20), "beginner"),
        _game("classic", 15, "beginner"),
    ),
    "garden": (
        _game("spite", 13, "beginner"),
        _game("classic", 16, "novice novice"),
        _game("open", 19, "beginner casual beginner", teams=True),
        _game("open", 18, "beginner", wild_on_wild=False),
        _game("classic", (14, 16), "casual"),
        _game("short", (17, 19), "casual"),
    ),
    "club": (
        _game("classic", 15, "casual", must_play="ones"),
        _game("classic", 18, "casual casual casual", teams=True),
        _game("open", 18, "casual"),
        _game("classic", 17, "beginner casual"),
        _game("spite", (15, 13), "casual"),
        _game("short", 17, "strong"),
    ),
    "championship": (
        _game("classic", 15, "strong", fill_discards=True),
        _game("classic", 18, "strong casual strong", teams=True),
        _game("open", 18, "strong"),
        _game("spite", 13, "strong"),
        _game("classic", 17, "casual strong"),
        _game("open", 18, "expert"),
    ),
    "masters": (
        _game("classic", 15, "expert", wild_completes=False),
        _game("open", 21, "expert strong expert", teams=True),
        _game("open", 19, "master"),
        _game("classic", (17, 15), "master"),
        _game("spite", 15, "expert expert"),
        _game("classic", 18, "master master master"),
    ),
}
STAGES = [Stage(*game, chapter, _PAR[chapter]) for chapter, games in _CHAPTERS.items() for game in games]
_BY_GAME = {(stage.rules, stage.bots): stage for stage in STAGES}


def stage_of(rules: Rules, bots: Sequence[str | None]) -> Stage | None:
    return _BY_GAME.get((rules, tuple(bots)))
