"""Commands for a table in play: moves, undo, resigning, the next round and chat."""

from dataclasses import replace

from skipbo._engine.errors import IllegalMoveError, MoveTextError
from skipbo._engine.moves import Move
from skipbo._engine.shuffle import new_seed
from skipbo._tables.commands import lobby
from skipbo._tables.commands.actor import Actor, require_host, require_not_resigned, require_version
from skipbo._tables.commands.text import read_chat
from skipbo._tables.errors import ConflictError, InvalidError, NotAllowedError, invalid
from skipbo._tables.model.entries import (
    Entry,
    Hinted,
    Message,
    Moved,
    Reaction,
    Resigned,
    Said,
    Stopped,
    Undone,
)
from skipbo._tables.model.setup import Setup
from skipbo._tables.model.table import Table, checkpoint, status_change


def move(table: Table, actor: Actor, version: int, move: str) -> Entry:
    """Play a move. An illegal one changes nothing, and the refusal says why."""
    try:
        wanted = Move(move)
    except MoveTextError as error:
        raise invalid(error) from None
    game = table.dealt_round().game
    require_version(table, version)
    if table.turn not in (actor.seat, None):
        raise NotAllowedError("not_your_turn", "It is not your turn.")
    require_not_resigned(table, actor.seat)
    if wanted not in game.legal_moves():
        try:
            game.copy().play(wanted)
        except IllegalMoveError as error:
            raise invalid(error) from None
    return Moved(wanted)


def bot_move(table: Table, seat: int, chosen: Move) -> Entry:
    return Moved(chosen, by_stand_in=table.setup.seat(seat).stand_in)


def undo(table: Table, actor: Actor, version: int, *, turn: bool = False) -> Entry:
    """Take back a move. With `turn`, in a solo game, the whole turn, which marks the seat as helped."""
    events = table.dealt_round().events
    require_version(table, version)
    if not turn:
        if table.can_undo(actor.seat):
            return Undone(len(events) - 1)
        raise ConflictError(
            "cannot_undo", "Only your own move can be undone, and only if it revealed no card."
        )
    if not table.setup.solo:
        raise NotAllowedError("solo_only", "A whole turn can be taken back only in a solo game.")
    keep = table.last_turn_start(actor.seat)
    if keep is None:
        raise ConflictError("cannot_undo", "You have no turn to take back.")
    return Undone(keep, helped=(actor.seat,))


def stop(table: Table, actor: Actor, deal: int | None = None) -> Entry | None:
    """The host has the round counted as it stands. With `deal`, a late request cannot stop the next."""
    require_host(table, actor)
    return None if table.dealt_round().result or deal not in (None, table.deal) else Stopped()


def resign(table: Table, actor: Actor, deal: int | None = None) -> Entry | None:
    """Give up the game. With `deal`, a late request cannot give up the next."""
    table.dealt_round()
    is_earlier_game = deal is not None and deal < table.first_deal
    if is_earlier_game or table.setup.seat(actor.seat).resigned:
        return None
    if table.phase == "over":
        raise ConflictError("game_over", "This game is already over.")
    return Resigned(actor.seat)


def take_hint(table: Table, actor: Actor) -> Entry | None:
    """Check that this seat may have a hint now, and mark it as helped."""
    helped = table.dealt_round().helped
    if not table.setup.hints_allowed:
        raise NotAllowedError("hints_off", "Hints are switched off at this table.")
    if table.turn != actor.seat:
        raise NotAllowedError("not_your_turn", "It is not your turn.")
    return None if actor.seat in helped else Hinted(actor.seat)


def ready(table: Table, actor: Actor, deal: int | None = None, *, now: bool = False) -> Entry | None:
    """Ask for the next round or a rematch. It is dealt once all who are here have, or on the host's `now`."""
    if not (table.settings.title and table.deal):
        table.dealt_round()
    if now:
        require_host(table, actor)
    if deal is not None and deal != table.deal:
        return None
    if table.phase == "lobby":  # A family need not wait for its host.
        return lobby.deal_to_those_seated(
            replace(table, setup=table.setup.with_status(actor.seat, ready=True))
        )
    if table.phase == "playing":
        raise ConflictError("round_not_over", "This round is still being played.")
    me = table.setup.seat(actor.seat)
    between = table.phase == "between"
    setup = table.setup.with_status(
        actor.seat, ready=True, stand_in=me.resigned and between, left=False, missed=False
    )
    if now or (between and setup.settings.slow) or all_ready(setup, actor.present):
        return deal_next(replace(table, setup=setup))
    return status_change(table, setup)


def all_ready(setup: Setup, present: frozenset[str]) -> bool:
    people = setup.people.values()
    awaited = (seat for seat in people if seat.id in present and not seat.stand_in)
    return any(seat.ready for seat in people) and all(seat.ready for seat in awaited)


def deal_next(table: Table) -> Entry:
    match, setup = table.match, table.setup
    assert match is not None
    if table.winners:
        if setup.settings.title and any(seat.left for seat in setup.people.values()):
            return lobby.deal_to_those_seated(table)
        match = setup.match(match.next_starter)
        for number, seat in setup.people.items():
            if seat.resigned:
                setup = setup.with_status(number, resigned=False, stand_in=seat.left, resting=False)
    return checkpoint(table, setup, (match, new_seed()))


def said_by(table: Table, seat: int, text: str | None, reaction: Reaction | None = None) -> Message:
    who = table.setup.seat(seat)
    return {"seat": seat, "name": who.name, "by": who.occupant or "", "text": text, "reaction": reaction}


def say(
    table: Table,
    actor: Actor,
    text: str | None = None,
    reaction: Reaction | None = None,
    key: str | None = None,
) -> Entry | None:
    """Say `text` or a `reaction`. A line that is sent again with the same `key` is said once."""
    if (text is None) == (reaction is None):
        raise InvalidError("bad_request", "Send either text or a reaction.", field="text")
    message = said_by(table, actor.seat, None if text is None else read_chat(text), reaction)
    if key is None:
        return Said(message)
    said = any(old.get("key") == key and old["seat"] == actor.seat for old in table.chat)
    return None if said else Said({**message, "key": key})
