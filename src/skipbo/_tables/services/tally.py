"""The figures of a history: wins by level, and between people."""

import functools
from collections import Counter, defaultdict
from itertools import combinations

from typing_extensions import TypedDict

from skipbo._bots.levels import BOT_NAMES
from skipbo._tables.model import keys
from skipbo._tables.store.history import PastSeat
from skipbo._tables.store.lineups import IMPORTED, NAMELESS, Lineup, Member, owner


class LevelTally(TypedDict):
    level: str
    rounds: int
    won: int
    lost: int


class PairTally(TypedDict):
    names: list[str]
    you: bool
    rounds: int
    wins: list[int]


class Figures(TypedDict):
    rounds: int
    won: int
    bots: list[LevelTally]
    head_to_head: list[PairTally]


class Tally:
    """Add the newest lineup first, so that people go by their latest name."""

    def __init__(self) -> None:
        self._all: Counter[str] = Counter()
        self._levels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # People are known by `person_in`, and the player by "", which sorts first.
        self._names: dict[str, str] = {}
        self._met: Counter[tuple[str, str]] = Counter()
        self._beat: Counter[tuple[str, str]] = Counter()

    def add(self, lineup: Lineup, rounds: int, player: str) -> None:
        own = owner(lineup, player)
        if own.counted:
            self._all.update(rounds=rounds, won=own.won * rounds)
            opponents = [each for each in lineup if _opposed(own, each)]
            for level in {each.bot for each in opponents if each.bot}:
                lost = not own.won and any(each.won for each in opponents if each.bot == level)
                self._levels[level].update(rounds=rounds, won=own.won * rounds, lost=lost * rounds)
        people = {}
        for each in lineup:
            person = "" if each is own else person_in(lineup, each)
            if person is not None and each.counted:
                people[person] = each
        for person, each in people.items() if len(people) > 1 else ():  # Alone, people often give no name.
            self._names.setdefault(person, each.name)
        for first, second in combinations(sorted(people), 2):
            if _opposed(people[first], people[second]):
                self._met[first, second] += rounds
                if people[first].won:
                    self._beat[first, second] += rounds
                if people[second].won:
                    self._beat[second, first] += rounds

    def figures(self) -> Figures:
        def by_name(person: str) -> tuple[bool, str]:
            return bool(person), self._names[person].casefold()

        pairs = [sorted(pair, key=by_name) for pair in self._met]
        head_to_head: list[PairTally] = [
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
            "won": self._all["won"],
            "bots": [
                {"level": level, "rounds": n["rounds"], "won": n["won"], "lost": n["lost"]}
                for level, n in levels
            ],
            "head_to_head": sorted(
                head_to_head, key=lambda row: (not row["you"], -row["rounds"], row["names"])
            ),
        }


def person_in(lineup: Lineup, seat: Member | PastSeat) -> str | None:
    """A pseudonym that is the same in all of someone's rounds. Bots and erased people have none."""
    player = seat.player or IMPORTED
    if seat.bot or (not seat.player and seat.name == NAMELESS):
        return None
    if player.startswith(IMPORTED) and player != IMPORTED:
        return player.removeprefix(IMPORTED)
    # Only a name tells apart those without a key, and further people who sat down with someone else's.
    shared = [each.player for each in lineup].count(player) > 1
    borrowed = player == IMPORTED or seat.guest or (shared and seat.name != owner(lineup, player).name)
    return _pseudonym(player, seat.name.casefold() if borrowed else "")


@functools.lru_cache(maxsize=1024)
def _pseudonym(player: str, name: str) -> str:
    return keys.digest(f"person/{player}/{name}")[:16]


def _opposed(one: Member, other: Member) -> bool:
    return one is not other and (one.team is None or one.team != other.team)
