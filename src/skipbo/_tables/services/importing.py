"""Makes a table of its own out of one game of an exported history."""

import json
import time
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field

from skipbo._bots.levels import BOT_NAMES
from skipbo._coach.stand_ins import KEY, stand_in_moves
from skipbo._engine.errors import RecordError
from skipbo._engine.match import Match
from skipbo._engine.moves import Move
from skipbo._engine.record_file import game_from_bytes
from skipbo._tables.commands.text import read_name
from skipbo._tables.errors import InvalidError, invalid
from skipbo._tables.model import keys
from skipbo._tables.model.entries import Entry, Hinted, Moved, Resigned, Stopped
from skipbo._tables.model.setup import Seat, Setup
from skipbo._tables.model.table import Table, checkpoint
from skipbo._tables.store.lineups import IMPORTED, NAMELESS, RESIGNED
from skipbo._tables.store.log import Change

_YEAR_3000 = 32_503_680_000


class ExportedSeat(BaseModel):
    name: str
    bot: str | None = None
    person: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")] | None = None


class ExportedGame(BaseModel):
    """Only what the record cannot tell. Who won is found by playing it back."""

    finished: Annotated[float, Field(ge=0, lt=_YEAR_3000)]
    seat: int
    seats: list[ExportedSeat]
    helped: bool = False
    stood_in: bool = False
    record: dict[str, Any]


def log_of(exported: ExportedGame, player: str) -> list[Change]:
    """The whole log of a new table at which this round was played. Nobody holds a token for it."""
    try:
        game = game_from_bytes(json.dumps(exported.record).encode())
        by_stand_in = stand_in_moves(exported.record)
    except RecordError as error:
        raise invalid(error) from None
    if not (game.result or exported.record.get(RESIGNED)):
        raise _unfinished()
    record, seats = game.record(), _seats(exported, game.rules.players, player)
    own = seats[exported.seat].id
    setup = Setup(rules=game.rules, seats=seats, owner=own, host=own, position=record.get("position"))
    table, now = Table(keys.new_code(), 0, 0, 0, setup), time.time()
    entries: list[Entry] = [
        checkpoint(table, setup, (Match(game.rules, record["starter"]), int(record["seed"])))
    ]
    if exported.helped:
        entries.append(Hinted(exported.seat))
    moves = [Moved(Move(move), at in by_stand_in) for at, move in enumerate(record["moves"])]
    resigned = _resignations(exported.record.get(RESIGNED, []), setup)
    entries += [*resigned, *moves] if game.result else [*moves, *resigned]
    if record.get("stopped"):
        entries.append(Stopped())
    changes = []
    for entry in entries:
        if table.winners:
            raise _bad_game("It goes on after a resignation that ended it.")
        changes.append(Change.of(table, entry, now))
        table = changes[-1].table
    if game.result and not (moves or game.result.stopped):
        raise _bad_game("Its round has no moves.")
    if table.turn is not None:
        raise _unfinished()
    return changes


def _resignations(seats: object, setup: Setup) -> list[Entry]:
    if not isinstance(seats, list) or any(
        type(seat) is not int or seat not in setup.people for seat in seats
    ):
        raise _bad_game(f'"{RESIGNED}" must list seats without bots.')
    return [Resigned(seat) for seat in sorted(set(seats))]


def has_unknown_stand_in(exported: ExportedGame) -> bool:
    """An early export says that a stand-in played, but not which moves."""
    return exported.stood_in and KEY not in exported.record


def _seats(exported: ExportedGame, players: int, player: str) -> tuple[Seat, ...]:
    if len(exported.seats) != players:
        raise _bad_game(f"Its record has {players} players, but it lists {len(exported.seats)} seats.")
    if not 0 <= exported.seat < players or exported.seats[exported.seat].bot:
        raise _bad_game('"seat" must be the number of a seat without a bot, counted from 0.')
    if any(seat.bot not in (None, *BOT_NAMES) for seat in exported.seats):
        raise _bad_game(f"A bot's level is one of: {', '.join(BOT_NAMES)}.")
    seats = [_seat(seat) for seat in exported.seats]
    seats[exported.seat] = replace(seats[exported.seat], player=player)
    return tuple(seats)


def _seat(seat: ExportedSeat) -> Seat:
    player = None if seat.bot or seat.name == NAMELESS else IMPORTED + (seat.person or "")
    return Seat(id=keys.new_id(), name=read_name(seat.name), bot=seat.bot, player=player)


def _unfinished() -> InvalidError:
    return _bad_game("Its round was not played to the end.")


def _bad_game(problem: str) -> InvalidError:
    return InvalidError("bad_record", f"That is not a game of an exported history. {problem}")
