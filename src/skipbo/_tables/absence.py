"""Commands for people who go away and come back."""

from dataclasses import replace

from skipbo._tables.actor import Actor, require_host
from skipbo._tables.errors import ConflictError, MissingError
from skipbo._tables.keys import digest
from skipbo._tables.setup import Seat
from skipbo._tables.table import Entry, Table, new_marks, new_setup


def leave(table: Table, actor: Actor) -> Entry | None:
    setup, me = table.setup, table.setup.seat(actor.seat)
    staying = [seat.id for seat in setup.people.values() if seat.id != me.id and not seat.left]
    heir = min(staying, key=lambda seat: (seat != setup.host, seat not in actor.present), default=None)
    in_lobby = table.phase == "lobby"
    if me.id == setup.owner and (heir or in_lobby):
        setup = replace(setup, owner=heir, host=heir)
    elif me.id == setup.host:
        setup = replace(setup, host=setup.owner)
    if in_lobby:
        return new_setup(table, setup.with_seat(actor.seat, None))
    return new_marks(table, setup.with_marks(actor.seat, stand_in=True, left=True, ready=False))


def stand_in(table: Table, actor: Actor, seat: int, *, on: bool) -> Entry | None:
    if seat != actor.seat:
        require_host(table, actor)
    table.dealt_round()
    left = _person(table, seat).left and on
    return new_marks(table, table.setup.with_marks(seat, stand_in=on, left=left))


def come_back(table: Table, seat_ids: frozenset[str]) -> Entry | None:
    """These people have just connected. Those who did not leave on purpose take over from their stand-ins."""
    setup = table.setup
    for number, seat in setup.people.items():
        if seat.id in seat_ids and seat.stand_in and not seat.left:
            setup = setup.with_marks(number, stand_in=False)
    return new_marks(table, setup)


def replace_token(table: Table, actor: Actor, seat: int, token: str) -> Entry | None:
    require_host(table, actor)
    # Otherwise a host could look at anyone's hand in the middle of a game.
    if _person(table, seat).id in actor.present | actor.callers:
        raise ConflictError("seat_in_use", "That player is here, so their seat is not lost.")
    # Without the salt, the lost device's player key no longer opens the seat either.
    return new_marks(table, table.setup.with_marks(seat, token=digest(token), salt=None, left=False))


def _person(table: Table, number: int) -> Seat:
    seat = table.setup.seat(number)
    if seat.bot:
        raise MissingError("no_such_seat", "A bot sits there, not a person.")
    return seat
