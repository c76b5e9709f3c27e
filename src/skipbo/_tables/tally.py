"""The figures of a history: wins by level, and between people."""

from collections import Counter, defaultdict
from itertools import combinations

from typing_extensions import TypedDict

from skipbo._bots.levels import BOT_NAMES
from skipbo._coach.stand_ins import played_in_person
from skipbo._tables.model import keys
from skipbo._tables.store.history import IMPORTED, NAMELESS, PastRound, PastSeat


class Level(TypedDict):
    level: str
    rounds: int
    won: int
    lost: int


class Pair(TypedDict):
    names: list[str]
    you: bool
    rounds: int
    wins: list[int]


class Figures(TypedDict):
    rounds: int
    won: int
    bots: list[Level]
    head_to_head: list[Pair]


class Tally:
    """Add the newest round first, so that people go by their latest name."""

    def __init__(self) -> None:
        self._all: Counter[str] = Counter()
        self._levels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # People are known by `person_in`, and the player by "", which sorts first.
        self._names: dict[str, str] = {}
        self._met: Counter[tuple[str, str]] = Counter()
        self._beat: Counter[tuple[str, str]] = Counter()

    def add(self, past: PastRound) -> None:
        own = past.own
        if counts_for(past, own):
            self._all.update(rounds=1, won=own.won)
            opponents = [seat for seat in past.seats if _opposed(past, own, seat)]
            for level in {seat.bot for seat in opponents if seat.bot}:
                lost = not own.won and any(seat.won for seat in opponents if seat.bot == level)
                self._levels[level].update(rounds=1, won=own.won, lost=lost)
        people = {}
        for seat in past.seats:
            person = "" if seat is own else person_in(past, seat)
            if person is not None and counts_for(past, seat):
                people[person] = seat
        for first, second in combinations(sorted(people), 2):
            if _opposed(past, people[first], people[second]):
                self._met[first, second] += 1
                for one, other in ((first, second), (second, first)):
                    self._names.setdefault(one, people[one].name)
                    self._beat[one, other] += people[one].won

    def figures(self) -> Figures:
        def by_name(person: str) -> tuple[bool, str]:
            return bool(person), self._names[person].casefold()

        pairs = [sorted(pair, key=by_name) for pair in self._met]
        head_to_head: list[Pair] = [
            {
                "names": [self._names[first], self._names[second]],
                "you": not first,
                "rounds": self._met[first, second] + self._met[second, first],
                "wins": [self._beat[first, second], self._beat[second, first]],
            }
            for first, second in pairs
        ]
        levels = ((level, self._levels[level]) for level in BOT_NAMES if level in self._levels)
        return {
            "rounds": self._all["rounds"],
            "won": int(self._all["won"]),
            "bots": [
                {"level": level, "rounds": n["rounds"], "won": int(n["won"]), "lost": int(n["lost"])}
                for level, n in levels
            ],
            "head_to_head": sorted(
                head_to_head, key=lambda row: (not row["you"], -row["rounds"], row["names"])
            ),
        }


def counts_for(past: PastRound, seat: PastSeat) -> bool:
    return not seat.stood_in or played_in_person(past.record, seat.seat)


def person_in(past: PastRound, seat: PastSeat) -> str | None:
    """A pseudonym that is the same in all of someone's rounds. Bots and erased people have none."""
    player = seat.player or IMPORTED
    if seat.bot or (not seat.player and seat.name == NAMELESS):
        return None
    if player.startswith(IMPORTED) and player != IMPORTED:
        return player.removeprefix(IMPORTED)
    # Only a name tells apart those without a key, and further people who sat down with someone else's.
    has_own_key = player != IMPORTED and not seat.guest and seat is past.seat_of(player)
    return keys.digest(f"person/{player}/{'' if has_own_key else seat.name.casefold()}")[:16]


def _opposed(past: PastRound, one: PastSeat, other: PastSeat) -> bool:
    sides = len(past.seats) // (2 if past.record.get("rules", {}).get("teams") else 1)
    return one.seat % sides != other.seat % sides
