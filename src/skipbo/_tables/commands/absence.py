"""Commands for people who go away and come back."""

from dataclasses import replace

from skipbo._tables.commands.actor import Actor, require_host, require_not_resigned
from skipbo._tables.errors import ConflictError
from skipbo._tables.model.entries import Entry
from skipbo._tables.model.table import Table, setup_change, status_change


def leave(table: Table, actor: Actor) -> Entry | None:
    """In the lobby, open the seat. Later a bot stands in, and the token can still take it back."""
    setup, me = table.setup, table.setup.seat(actor.seat)
    staying = [seat.id for seat in setup.people.values() if seat.id != me.id and not seat.left]
    successor = min(staying, key=lambda seat: (seat != setup.host, seat not in actor.present), default=None)
    in_lobby = table.phase == "lobby"
    if me.id == setup.owner and (successor or in_lobby):
        setup = replace(setup, owner=successor, host=successor)
    elif me.id == setup.host:
        setup = replace(setup, host=setup.owner)
    if in_lobby:
        return setup_change(table, setup.with_seat(actor.seat, None))
    gone = setup.with_status(actor.seat, stand_in=True, left=True, ready=False, missed=False)
    return status_change(table, gone)


def stand_in(table: Table, actor: Actor, seat: int, *, on: bool) -> Entry | None:
    """The host or the seat itself lets a bot play for a person, or hands the seat back."""
    own = seat == actor.seat
    if not own:
        require_host(table, actor)
    table.dealt_round()
    person = table.setup.person(seat)
    if table.phase != "over":
        require_not_resigned(table, seat)
    if on and not own:
        if person.stand_in and not person.missed:
            return None
        if person.id in actor.present | actor.callers and not (actor.stalling and seat == table.turn):
            raise ConflictError("seat_in_use", "That player is here, and is not holding up the game.")
    status = {"stand_in": on, "resting": on and own, "left": person.left and on, "missed": False}
    return status_change(table, table.setup.with_status(seat, **status))


def come_back(table: Table, seat_ids: frozenset[str]) -> Entry | None:
    """These people have just connected. They take over from any stand-in that they did not ask for."""
    setup = table.setup
    for number, seat in setup.people.items():
        if seat.id in seat_ids:
            setup = setup.with_status(
                number, stand_in=seat.stand_in and (seat.left or seat.resting), claim=None
            )
    return status_change(table, setup)
