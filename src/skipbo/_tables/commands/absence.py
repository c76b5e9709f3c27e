"""Commands for people who go away and come back."""

from dataclasses import replace

from skipbo._tables.commands.actor import Actor, require_host, require_not_resigned
from skipbo._tables.errors import ConflictError, MissingError, owners_seat
from skipbo._tables.model.entries import Entry, Said
from skipbo._tables.model.keys import digest, new_secret, token_for
from skipbo._tables.model.setup import Seat, SeatKeys
from skipbo._tables.model.table import Table, setup_change, status_change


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
        return setup_change(table, setup.with_seat(actor.seat, None))
    gone = setup.with_status(actor.seat, stand_in=True, left=True, ready=False, missed=False)
    return status_change(table, gone)


def stand_in(table: Table, actor: Actor, seat: int, *, on: bool) -> Entry | None:
    own = seat == actor.seat
    if not own:
        require_host(table, actor)
    table.dealt_round()
    person = _person(table, seat)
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


def claim(table: Table, recent: frozenset[str], seat: int, player: str) -> Entry | None:
    """Ask the host for a lost seat. The first claim stands, so that the host knows which one they grant."""
    person = _lost(table, recent, seat)
    if person.claim is None:
        salt = new_secret()
        asked = SeatKeys(token=digest(token_for(player, salt)), player=digest(player), salt=salt)
        return status_change(table, table.setup.with_status(seat, claim=asked))
    if person.claim["player"] != digest(player):
        raise ConflictError("seat_claimed", "Another device has already asked for that seat.")
    return None


def answer_claim(table: Table, actor: Actor, seat: int, *, grant: bool) -> Entry | None:
    require_host(table, actor)
    asked = _person(table, seat).claim
    if not grant:
        return status_change(table, table.setup.with_status(seat, claim=None))
    if asked is None:
        raise ConflictError("no_claim", "Nobody is asking for that seat.")
    return _hand_over(table, actor, seat, asked)


def replace_token(table: Table, actor: Actor, seat: int, token: str) -> Entry | None:
    require_host(table, actor)
    # Without the salt, the lost device's player key no longer opens the seat either.
    return _hand_over(
        table, actor, seat, {"token": digest(token), "player": _person(table, seat).player, "salt": None}
    )


def announce_handover(table: Table, actor: Actor, seat: int) -> Entry:
    """As a line of chat, so that it reaches every kind of client, and people who are away."""
    name, text = table.setup.seat(actor.seat).name, f"I have given seat {seat + 1} to a new device."
    return Said(
        {"seat": actor.seat, "name": name, "text": text, "reaction": None, "gave": table.setup.seat(seat).id}
    )


def _hand_over(table: Table, actor: Actor, seat: int, keys: SeatKeys) -> Entry | None:
    person = _lost(table, actor.recent, seat)
    guest = person.guest and person.player == keys["player"]
    return status_change(table, table.setup.with_status(seat, **keys, guest=guest, claim=None, left=False))


def _lost(table: Table, recent: frozenset[str], number: int) -> Seat:
    """Without these checks a host could look at anyone's hand in the middle of a game."""
    seat = _person(table, number)
    if seat.id == table.setup.owner:
        raise owners_seat()
    if seat.id in recent:
        raise ConflictError("seat_in_use", "That player is here, or was less than a minute ago.")
    return seat


def _person(table: Table, number: int) -> Seat:
    seat = table.setup.seat(number)
    if seat.bot:
        raise MissingError("no_such_seat", "A bot sits there, not a person.")
    return seat
