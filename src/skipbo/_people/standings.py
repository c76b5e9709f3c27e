"""A table's standings, from how each person did in each game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from skipbo._engine.fields import described


@described
class Standing(TypedDict):
    name: str
    games: int
    won: int
    points: int


class Placing(NamedTuple):
    seat_id: str
    person: str | None
    name: str
    finished: float
    won: bool
    points: int


def standings(placings: Sequence[Placing], names_now: Mapping[str, str], since: float) -> list[Standing]:
    """Best first, from placings in order of time. Whoever was handed a seat goes on in that seat's line."""
    same: dict[str, str] = {}

    def line_of(key: str) -> str:
        while key in same:
            key = same[key]
        return key

    for seat_id, person in {(each.seat_id, each.person or each.seat_id) for each in placings}:
        if line_of(seat_id) != line_of(person):
            same[line_of(seat_id)] = line_of(person)
    names = {line_of(each.seat_id): each.name for each in placings}
    names |= {line_of(seat_id): name for seat_id, name in names_now.items()}
    lines: dict[str, Standing] = {}
    for each in placings:
        if each.finished >= since:
            key = line_of(each.seat_id)
            line = lines.setdefault(key, Standing(name=names[key], games=0, won=0, points=0))
            line["games"] += 1
            line["won"] += each.won
            line["points"] += each.points
    return sorted(
        lines.values(), key=lambda each: (-each["won"], -each["points"], each["games"], each["name"])
    )
