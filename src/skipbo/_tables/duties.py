"""What a table does by itself: bots' moves, the turn timer, lending the host role, and dealing."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from skipbo._bots.levels import BOT_NAMES, make_bot, warm_up
from skipbo._tables import play
from skipbo._tables.setup import Setup
from skipbo._tables.table import Entry, Table, new_marks

STAND_IN_LEVEL = "casual"

Work = Callable[[], Awaitable[Entry | None]]


@dataclass(frozen=True, kw_only=True)
class Timing:
    """In seconds."""

    nearby: float = 30  # how long a request counts as being there, for clients without a socket
    host_away: float = 60
    host_away_in_lobby: float = 600  # longer, since a host sends the invitations from another app
    absence: float = 60  # before the host may give a seat away, or a bot to someone who does not move
    reload: float = 5  # time to reconnect before the next round is dealt, or your turn played, without you
    take_over: float = 1  # the head start of the process that made the last entry
    retry: float = 1
    idle: float = 300  # before an unwatched table leaves memory
    sweep: float = 10
    unstarted: float = 7 * 24 * 3600
    played: float | None = None  # the retention time; None keeps played tables for good
    expiry_sweep: float = 3600


class Duty(NamedTuple):
    """Work that is due once the same key has been listed, without a break, for `delay` seconds."""

    key: tuple[object, ...]
    delay: float
    work: Work
    not_before: float = 0  # in seconds since 1970


def duties(table: Table, present: frozenset[str], there: frozenset[str], timing: Timing) -> Iterator[Duty]:
    """`present` are the ids of seats with a socket; `there` adds those who made a request just now."""
    setup, turn = table.setup, table.turn
    attending = [seat for seat in setup.people.values() if seat.id in there and not seat.left]

    def make_host(seat_id: str | None) -> Work:
        return _at_once(lambda: new_marks(table, replace(setup, host=seat_id)))

    if turn is not None:
        mover = setup.seat(turn)
        if mover.played_by_bot:
            # With nobody there, bots go on only if they will come to a person's turn and stop.
            if attending or not all(seat.stand_in for seat in setup.people.values()):
                yield Duty(("bot", table.version), 0, lambda: _bot_move(table, turn))
        elif table.deadline and any(seat is not mover and not seat.stand_in for seat in attending):
            # If everyone has wandered off, the last one's turn waits: bots must not finish their game.
            stand_in = _at_once(
                lambda: new_marks(table, setup.with_marks(turn, stand_in=True, resting=False))
            )
            yield Duty(
                ("timer", table.deadline), min(timing.reload, setup.timer or 0), stand_in, table.deadline
            )
    elif table.round and attending and play.all_ready(setup, present):
        yield Duty(("deal", table.deal), timing.reload, _at_once(lambda: play.deal_next(table)))

    if setup.host != setup.owner and setup.owner in there:
        yield Duty(("host returns", table.seq), 0, make_host(setup.owner))
    elif attending and setup.host not in there:
        heir = min(attending, key=lambda seat: (seat.stand_in, seat.guest))
        away = timing.host_away if table.round else timing.host_away_in_lobby
        yield Duty(("host away", setup.host), away, make_host(heir.id))


def ready_bots(setup: Setup) -> None:
    """Only the stronger levels need the compiled search, which costs seconds and memory to load."""
    stronger = BOT_NAMES[BOT_NAMES.index(STAND_IN_LEVEL) + 1 :]
    if any(seat and seat.bot in stronger for seat in setup.seats):
        warm_up()


def _at_once(decide: Callable[[], Entry | None]) -> Work:
    async def work() -> Entry | None:
        return decide()

    return work


async def _bot_move(table: Table, seat: int) -> Entry:
    level, view = table.setup.seat(seat).bot or STAND_IN_LEVEL, table.dealt_round().game.view(seat)
    return play.bot_move(table, seat, await asyncio.to_thread(lambda: make_bot(level).choose(view)))
