"""Who sits where, and what they have agreed to play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from typing import Any, Literal, Self

from skipbo._engine.match import Match
from skipbo._engine.presets import closest_preset
from skipbo._engine.result import Result
from skipbo._engine.rules import Rules
from skipbo._engine.shapes import PositionDict
from skipbo._tables.errors import MissingError
from skipbo._tables.model.settings import Settings

Origin = Literal["replay"]  # of a table that began from a position
Counted = tuple[Result, tuple[int, ...]]  # a finished round, and each seat's cards left if those are scored


@dataclass(frozen=True, kw_only=True)
class Seat:
    id: str
    name: str
    bot: str | None = None
    face: str | None = None  # a person's, by a word that the page knows
    # A person's stay in this seat. The store knows who they are, and which tokens are theirs.
    occupant: str | None = None
    claim: str | None = None  # the occupant that a new device would be, if it were given the seat
    former: tuple[str, ...] = ()  # those from whom it was given away, and who can take it back
    stand_in: bool = False
    resting: bool = False  # They asked for the stand-in, so it stays when they reconnect.
    left: bool = False
    ready: bool = False
    missed: bool = False  # Their last turn ran out at a slow table. A stand-in goes when that turn ends.
    resigned: bool = False
    unasked: bool = False  # This game was dealt without them, so no deadline runs until they move.

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in


@dataclass(frozen=True, kw_only=True)
class Setup:
    rules: Rules
    seats: tuple[Seat | None, ...]
    owner: str | None  # the id of the host by right
    host: str | None  # the id of the host for now: someone else while the owner is away
    opener: str | None = None  # the occupant who opened the table, and owns it whenever they sit at it
    settings: Settings = Settings()
    position: PositionDict | None = None
    origin: Origin | None = None
    preset: str | None = None  # the one that the rules were asked for as, if any
    was_slow: bool = False  # earlier in this round

    @cached_property
    def people(self) -> dict[int, Seat]:
        return {number: seat for number, seat in enumerate(self.seats) if seat and seat.bot is None}

    @cached_property
    def solo(self) -> bool:
        return sum(seat is None or seat.bot is None for seat in self.seats) == 1

    @cached_property
    def contenders(self) -> tuple[int, ...]:
        """The seats whose sides can still win. Among three pairs, a partner may play on alone."""
        sides = self.rules.sides

        def is_out(side: Sequence[int]) -> bool:
            resigned = [self.people[seat].resigned for seat in side if seat in self.people]
            return any(resigned) and (len(sides) == 2 or all(resigned))

        return tuple(sorted(seat for side in sides if not is_out(side) for seat in side))

    @property
    def conceded(self) -> bool:
        return self.contenders in self.rules.sides

    @property
    def resigned(self) -> list[int]:
        return [number for number, seat in self.people.items() if seat.resigned]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats if seat]

    @property
    def all_resigned(self) -> bool:
        return all(seat.resigned for seat in self.people.values())

    @property
    def hints_allowed(self) -> bool:
        return self.solo if self.settings.hints is None else self.settings.hints

    @property
    def bot_levels(self) -> set[str]:
        return {seat.bot for seat in self.seats if seat and seat.bot}

    @cached_property
    def preset_name(self) -> str:
        return self.preset or closest_preset(self.rules)

    def match(self, starter: int, counted: Sequence[Counted] = ()) -> Match:
        results = tuple(result for result, _ in counted)
        cards_left = tuple(cards for _, cards in counted if cards)
        goal = self.settings
        return Match(
            self.rules, starter, goal.target, results, goal.rounds, goal.minutes, goal.scoring, cards_left
        )

    def seat(self, number: int) -> Seat:
        if 0 <= number < len(self.seats) and (seat := self.seats[number]):
            return seat
        raise MissingError("no_such_seat", "Nobody sits there.")

    def person(self, number: int) -> Seat:
        if self.seat(number).bot:
            raise MissingError("no_such_seat", "A bot sits there, not a person.")
        return self.seat(number)

    def number_of(self, seat_id: str | None) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat and seat.id == seat_id), None)

    def seat_of(self, occupant: str | None) -> int | None:
        return self._by_occupant.get(occupant or "")

    @cached_property
    def _by_occupant(self) -> dict[str | None, int]:
        return {seat.occupant: number for number, seat in self.people.items()}

    def given_away_from(self, occupant: str | None) -> int | None:
        return next((number for number, seat in self.people.items() if occupant in seat.former), None)

    def with_seat(self, number: int, seat: Seat | None) -> Self:
        owner = (
            seat.id if seat and self.opener and seat.occupant == self.opener and not seat.left else self.owner
        )
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]), owner=owner)

    def with_settings(self, **changes: Any) -> Self:
        return replace(self, settings=replace(self.settings, **changes))

    def with_status(self, number: int, **status: Any) -> Self:
        return self.with_seat(number, replace(self.seat(number), **status))


def counted_in(match: Match | None) -> list[Counted]:
    return list(zip(match.results, match.cards_left or repeat(()), strict=False)) if match else []
