"""Who sits where, and what they have agreed to play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from typing import Any, Literal, Self, TypedDict

from skipbo._engine.match import Match, Scoring
from skipbo._engine.presets import closest_preset
from skipbo._engine.result import Result
from skipbo._engine.rules import Rules
from skipbo._engine.shapes import PositionDict
from skipbo._tables.errors import MissingError

SLOW_TIMER = 3600  # From this many seconds on, people are not expected to be there together.

Origin = Literal["replay"]  # of a table that began from a position
Counted = tuple[Result, tuple[int, ...]]  # a finished round, and each seat's cards left if those are scored


class SeatKeys(TypedDict):
    """The fields of a seat that say who can open it."""

    token: str | None
    player: str | None
    salt: str | None


@dataclass(frozen=True, kw_only=True)
class Seat:
    id: str
    name: str
    bot: str | None = None
    token: str | None = None  # a digest
    player: str | None = None  # a digest
    salt: str | None = None  # With it, the player key yields the token.
    guest: bool = False  # a further person on the player's device
    stand_in: bool = False
    resting: bool = False  # They asked for the stand-in, so it stays when they reconnect.
    left: bool = False
    ready: bool = False
    claim: SeatKeys | None = None  # of a new device that has asked the host for this seat
    missed: bool = False  # Their last turn ran out at a slow table. A stand-in goes when that turn ends.
    resigned: bool = False

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in


@dataclass(frozen=True, kw_only=True)
class Setup:
    rules: Rules
    seats: tuple[Seat | None, ...]
    owner: str | None  # the id of the host by right
    host: str | None  # the id of the host for now: someone else while the owner is away
    target: int | None = None
    rounds: int | None = None
    minutes: int | None = None
    scoring: Scoring = "winner"
    timer: int | None = None
    hints: bool | None = None
    starter: int | None = None
    position: PositionDict | None = None
    origin: Origin | None = None
    preset: str | None = None  # the one that the rules were asked for as, if any
    title: str | None = None  # With one, the table lasts from game to game.

    @cached_property
    def people(self) -> dict[int, Seat]:
        return {number: seat for number, seat in enumerate(self.seats) if seat and seat.bot is None}

    @cached_property
    def solo(self) -> bool:
        return sum(seat is None or seat.bot is None for seat in self.seats) == 1

    @property
    def slow(self) -> bool:
        return (self.timer or 0) >= SLOW_TIMER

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
    def all_resigned(self) -> bool:
        return all(seat.resigned for seat in self.people.values())

    @property
    def hints_allowed(self) -> bool:
        return self.solo if self.hints is None else self.hints

    @property
    def bot_levels(self) -> set[str]:
        return {seat.bot for seat in self.seats if seat and seat.bot}

    @cached_property
    def preset_name(self) -> str:
        return self.preset or closest_preset(self.rules)

    def match(self, starter: int, counted: Sequence[Counted] = ()) -> Match:
        results = tuple(result for result, _ in counted)
        cards_left = tuple(cards for _, cards in counted if cards)
        return Match(
            self.rules, starter, self.target, results, self.rounds, self.minutes, self.scoring, cards_left
        )

    def seat(self, number: int) -> Seat:
        if 0 <= number < len(self.seats) and (seat := self.seats[number]):
            return seat
        raise MissingError("no_such_seat", "Nobody sits there.")

    def number_of(self, seat_id: str | None) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat and seat.id == seat_id), None)

    def holder_of(self, token_digest: str) -> int | None:
        return self._by_token.get(token_digest)

    @cached_property
    def _by_token(self) -> dict[str | None, int]:
        return {seat.token: number for number, seat in self.people.items()}

    def with_seat(self, number: int, seat: Seat | None) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_status(self, number: int, **status: Any) -> Self:
        return self.with_seat(number, replace(self.seat(number), **status))


def counted_in(match: Match | None) -> list[Counted]:
    return list(zip(match.results, match.cards_left or repeat(()), strict=False)) if match else []
