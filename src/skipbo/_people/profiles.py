"""What a person takes from device to device besides their rounds. The texts are the client's own."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

PUZZLE_DAYS = 730
SAVED_RULES = 100


class Profile(TypedDict):
    name: str | None
    setup: str | None
    lesson: str | None
    rules: dict[str, str]  # by the name that they are saved under
    puzzles: dict[str, list[str]]  # by day


class Changes(TypedDict, total=False):
    name: str | None
    setup: str | None
    lesson: str | None
    rules: Mapping[str, str | None]  # None deletes them
    puzzles: Mapping[str, Sequence[str]]


def empty() -> Profile:
    return {"name": None, "setup": None, "lesson": None, "rules": {}, "puzzles": {}}


def updated(old: Profile, new: Changes | Profile) -> Profile:
    """Puzzle marks only add up, so devices can send theirs in any order."""
    rules, marks = {**old["rules"], **new.get("rules", {})}, new.get("puzzles", {})
    days = sorted({*old["puzzles"], *marks})[-PUZZLE_DAYS:]
    return {
        "name": new.get("name") or old["name"],
        "setup": new.get("setup") or old["setup"],
        "lesson": new.get("lesson") or old["lesson"],
        "rules": dict([(name, text) for name, text in rules.items() if text][-SAVED_RULES:]),
        "puzzles": {day: sorted({*old["puzzles"].get(day, ()), *marks.get(day, ())}) for day in days},
    }
