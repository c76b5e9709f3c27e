"""What a change at a table is worth telling whom. A notice holds names, and never a card."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from skipbo._tables.model.setup import Seat
from skipbo._tables.model.table import Table

Kind = Literal["dealt", "starts", "turn", "nudge", "round_over", "over", "won"]


class Notice(NamedTuple):
    kind: Kind
    seat_id: str
    table: Table  # as it was then
    sender: str = ""
    told_first: tuple[Seat, ...] = ()  # A device that has one of these seats too gets only that one's news.

    @property
    def calls_to_move(self) -> bool:
        return self.kind in ("starts", "turn", "nudge")

    def seat_at(self, now: Table) -> Seat | None:
        """Who is to be told, unless the table has gone on and this is no longer true."""
        number = now.setup.number_of(self.seat_id)
        if number is None or now.setup.seat(number).left or now.deal != self.table.deal:
            return None
        seat = now.setup.seat(number)
        if self.calls_to_move:
            return seat if _progress(now) == _progress(self.table) and not seat.stand_in else None
        return seat if now.phase == self.table.phase or self.kind in ("over", "won") else None

    def words(self, messages: Mapping[str, str]) -> dict[str, str]:
        others = ", ".join(seat.name for seat in self.table.setup.seats if seat and seat.id != self.seat_id)
        return {
            "title": self.table.setup.title or messages["title"].format(names=others),
            "body": messages[self.kind].format(name=self.sender),
        }


def notices(before: Table, after: Table) -> Iterator[Notice]:
    if after.setup.solo or (before.deal, before.turn, before.phase) == (after.deal, after.turn, after.phase):
        return  # Nobody waits for someone who plays against bots.
    told: tuple[Seat, ...] = ()
    first = (after.turn, *after.winners)
    for number, seat in sorted(after.setup.people.items(), key=lambda item: item[0] not in first):
        if not seat.left and (kind := _news_for(number, before, after)):
            yield Notice(kind, seat.id, after, told_first=told)
            told += (seat,)


def _news_for(number: int, before: Table, after: Table) -> Kind | None:
    seat, dealt = after.setup.seat(number), after.deal > before.deal
    if after.phase == "over":
        return "won" if number in after.winners else "over"
    if seat.resigned:
        return None
    if number == after.turn and not seat.stand_in:
        return "starts" if dealt else "turn"
    if after.phase == "between" and after.setup.slow:
        return "round_over"  # The next deal waits for them.
    return "dealt" if dealt else None


def _progress(table: Table) -> tuple[int | None, int]:
    return table.turn, len(table.round.events) if table.round else 0
