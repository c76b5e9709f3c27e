"""A round as one of its players counts it: who played and who won, and nothing that sets it apart.

A history's figures come from counting equal lineups, which a database does quickly however many there are.
"""

import functools
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from skipbo._engine.record import Record
from skipbo._people.names import NAMELESS

OWN = ""  # in place of the id of the person whose history it is, and so it sorts first


class PastSeat(NamedTuple):
    name: str
    bot: str | None
    person: str | None
    won: bool
    helped: bool
    stood_in: bool


class Member(NamedTuple):
    name: str  # empty for a bot
    bot: str | None
    person: str | None
    team: int | None
    won: bool
    counted: bool  # False if a stand-in did too much of the playing, or a stop decided nothing
    won_match: bool | None  # None unless a match ended with this round


Lineup = list[Member]


class MatchResult(TypedDict):
    last_round: int
    winners: list[int]
    scores: list[int]
    resigned: list[int]


def round_id(record: Record) -> str:
    """The same wherever the round is stored, and whoever has left its names."""
    return _short_hash(json.dumps([str(record.seed), record.starter, record.moves]))


def lineup_of(
    record: Record | None, seats: Sequence[PastSeat], own: int, match_winners: Sequence[int] | None
) -> Lineup:
    """`record` is None if it is damaged."""

    def counts(number: int) -> bool:
        if record is None:
            return not seats[number].stood_in
        undecided = record.stopped and (not record.moves or all(seat.won for seat in seats))
        in_person = not seats[number].stood_in or record.played_in_person(number)
        return number in record.resigned or (in_person and not undecided)

    members = (
        Member(
            name="" if seat.bot else seat.name,
            bot=seat.bot,
            person=OWN if number == own else seat.person,
            team=number % (len(seats) // 2) if record and record.rules.teams else None,
            won=seat.won,
            counted=counts(number),
            won_match=None if match_winners is None else number in match_winners,
        )
        for number, seat in enumerate(seats)
    )
    return sorted(members, key=str)


def own_in(lineup: Lineup) -> Member:
    """Raises ValueError if there is none."""
    return lineup[[each.person for each in lineup].index(OWN)]


class Identities:
    """Who the ids in one person's rounds stand for today."""

    def __init__(self, own: str, now: Mapping[str, str | None], same: Iterable[Sequence[str]]) -> None:
        """`now` leads from the ids of people who were made one, or erased. `same` is this person's word."""
        self.own, self._now = own, now
        self._same: dict[str, str] = {}
        for pair in same:
            first, second = map(self.of, pair)
            if first and second and first != second:
                self._same[first] = second

    def of(self, person: str) -> str | None:
        found = self._now.get(person, person)
        while found in self._same:
            found = self._same[found]
        return OWN if found == self.own else found

    def in_seat(self, seat: Member | PastSeat) -> str | None:
        """Bots and erased people are nobody. Only a name tells apart those who came without a device."""
        if seat.person is not None:
            return self.of(seat.person)
        return None if seat.bot or seat.name == NAMELESS else self.of(_id_by_name(seat.name))


@functools.lru_cache(maxsize=1024)
def _id_by_name(name: str) -> str:
    return _short_hash(f"person/imported:/{name.casefold()}")  # Exports hold these, so it cannot change.


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
