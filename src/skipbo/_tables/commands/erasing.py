"""What becomes of a table when people who sat at it delete their history."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from skipbo._people.names import NAMELESS
from skipbo._tables.commands import absence, play
from skipbo._tables.commands.actor import Actor
from skipbo._tables.model.entries import Checkpoint, Entry, Message, PreviousRound, Said, SetupChanged
from skipbo._tables.model.setup import Seat, Setup
from skipbo._tables.model.table import Table, checkpoint

Line = TypeVar("Line", bound=Message)

REMOVED = "…"  # in place of a line's text


class Erased(NamedTuple):
    """Occupants."""

    gone: frozenset[str]
    playing_on: frozenset[str]  # in a game under way, under their name

    def is_in_use(self, table: Table) -> bool:
        staying = (seat for seat in table.setup.people.values() if seat.occupant not in self.gone)
        return table.phase != "over" and not all(seat.left for seat in staying)

    def last_entries(self, table: Table, *, round_is_kept: bool) -> Iterator[Entry]:
        """At least one, so that a process with the old table in memory cannot write on from it."""
        in_use = self.is_in_use(table)
        for number, seat in table.setup.people.items():
            if seat.occupant in self.gone and (entry := absence.leave(table, Actor(number))):
                yield entry
                table = table.after(entry, table.at)
        if round_is_kept or not (table.round and table.round.result):
            yield SetupChanged(replace(table.setup), new_version=False)
        elif in_use:
            yield play.deal_next(table)
        else:
            nobody = (None,) * len(table.setup.seats)
            yield checkpoint(table, replace(table.setup, seats=nobody, owner=None, host=None))

    def scrubbed(self, entry: Entry) -> Entry:
        match entry:
            case Said(message):
                return Said(self._line(message))
            case SetupChanged(setup, new_version, announcement):
                return SetupChanged(
                    self._setup(setup), new_version, announcement and self._line(announcement)
                )
            case Checkpoint():
                setup, chat = self._setup(entry.setup), tuple(map(self._line, entry.chat))
                return replace(
                    entry, setup=setup, chat=chat, previous=self._previous_round(entry.previous, setup)
                )
        return entry

    def _setup(self, setup: Setup) -> Setup:
        return replace(setup, seats=tuple(seat and self._seat(seat) for seat in setup.seats))

    def _seat(self, seat: Seat) -> Seat:
        return replace(
            seat,
            name=NAMELESS if seat.occupant in self.gone else seat.name,
            face=None if seat.occupant in self.gone else seat.face,
            claim=None if seat.claim in self.gone else seat.claim,
            former=tuple(each for each in seat.former if each not in self.gone),
        )

    def _previous_round(self, previous: PreviousRound | None, setup: Setup) -> PreviousRound | None:
        """If an erased person has left, so do the names of all who have: it cannot tell which is theirs."""
        seated = {seat.id: seat.name for seat in setup.seats if seat}
        has_left = any(setup.seat_of(each) is None for each in self.gone)
        return previous and {**previous, "names": seated if has_left else previous["names"] | seated}

    def _line(self, line: Line) -> Line:
        line = line.copy()
        if line.get("by") in self.gone:
            line["name"] = NAMELESS
        if line.get("by") in self.gone | self.playing_on and line["text"]:
            line["text"] = REMOVED
        return line
