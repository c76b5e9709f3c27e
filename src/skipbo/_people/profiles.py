"""What a person takes from device to device besides their rounds. The texts are the client's own."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

PUZZLE_DAYS = 730
SAVED_RULES = 100
PRACTISED = 1000


class Profile(TypedDict):
    name: str | None
    face: str | None
    setup: str | None
    lesson: str | None
    rules: dict[str, str]  # by the name that they are saved under
    puzzles: dict[str, list[str]]  # by day
    practised: list[str]  # the mistakes that they have put right, oldest first


class Changes(TypedDict, total=False):
    name: str | None
    face: str | None
    setup: str | None
    lesson: str | None
    rules: Mapping[str, str | None]  # None deletes them
    puzzles: Mapping[str, Sequence[str]]
    practised: Sequence[str]


def empty() -> Profile:
    return {
        "name": None,
        "face": None,
        "setup": None,
        "lesson": None,
        "rules": {},
        "puzzles": {},
        "practised": [],
    }


def updated(old: Profile, new: Changes | Profile) -> Profile:
    """Puzzle marks and practised mistakes only add up, so devices can send theirs in any order."""
    rules, marks = {**old["rules"], **new.get("rules", {})}, new.get("puzzles", {})
    days = sorted({*old["puzzles"], *marks})[-PUZZLE_DAYS:]
    return {
        "name": new.get("name") or old["name"],
        "face": new.get("face") or old["face"],
        "setup": new.get("setup") or old["setup"],
        "lesson": new.get("lesson") or old["lesson"],
        "rules": dict([(name, text) for name, text in rules.items() if text][-SAVED_RULES:]),
        "puzzles": {day: sorted({*old["puzzles"].get(day, ()), *marks.get(day, ())}) for day in days},
        "practised": list(dict.fromkeys([*old["practised"], *new.get("practised", ())]))[-PRACTISED:],
    }
