"""Makes a table of its own out of one game of an exported history."""

import json
import re
import time
from typing import Annotated, Any

from pydantic import BaseModel, Field

from skipbo._bots.levels import BOT_NAMES
from skipbo._engine.errors import RecordError
from skipbo._engine.match import Match
from skipbo._engine.moves import Move
from skipbo._engine.record_file import game_from_bytes
from skipbo._engine.record_notes import RESIGNED, STAND_IN_MOVES, resigned_seats, stand_in_moves
from skipbo._people.names import look
from skipbo._store.history import Import, PastMatch
from skipbo._store.log import Change
from skipbo._tables.commands.text import read_stored_name
from skipbo._tables.errors import InvalidError, invalid
from skipbo._tables.model import keys
from skipbo._tables.model.entries import Entry, Hinted, Moved, Resigned, Stopped
from skipbo._tables.model.setup import Seat, Setup
from skipbo._tables.model.table import Table, checkpoint

_YEAR_3000 = 32_503_680_000
_PersonId = Annotated[str, Field(pattern=keys.PERSON_ID_PATTERN)]


class ExportedSeat(BaseModel):
    name: str
    bot: str | None = None
    won: bool | None = None
    person: _PersonId | None = None


class ExportedGame(BaseModel):
    """Only what the record cannot tell. Who won is found by playing it back."""

    finished: Annotated[float, Field(ge=0, lt=_YEAR_3000)]
    seat: int
    person: _PersonId | None = None
    seats: list[ExportedSeat]
    match: PastMatch | None = None
    helped: bool = False
    stood_in: bool = False
    record: dict[str, Any]


def as_played_by(game: ExportedGame, name: str | None) -> ExportedGame:
    """An early export knows no people, and gives a shared device's rounds to whoever opened the table."""
    named = [
        at for at, seat in enumerate(game.seats) if name and not seat.bot and look(seat.name) == look(name)
    ]
    if game.person or not named or game.seat in named:
        return game
    return game.model_copy(update={"seat": named[0], "helped": False, "stood_in": False})


def read(exported: ExportedGame) -> Import:
    changes = _log_of(exported)
    _check_match(exported.match, len(exported.seats))
    people = [None if seat.bot else seat.person for seat in exported.seats]
    people[exported.seat] = exported.person
    # An early export says that a stand-in played, but not which moves.
    unknown = exported.stood_in and STAND_IN_MOVES not in exported.record
    stood_in = unknown or exported.seat in changes[-1].table.dealt_round().stood_in
    return Import(changes, exported.finished, exported.seat, people, stood_in, exported.match)


def _log_of(exported: ExportedGame) -> list[Change]:
    """The whole log of a new table at which this round was played. Nobody holds a token for it."""
    try:
        game = game_from_bytes(json.dumps(exported.record).encode())
        by_stand_in = stand_in_moves(exported.record)
        gave_up = resigned_seats(exported.record, game.rules.players)
    except RecordError as error:
        raise invalid(error) from None
    if not (game.result or gave_up):
        raise _unfinished()
    record, seats = game.record(), _seats(exported, game.rules.players)
    own = seats[exported.seat].id
    setup = Setup(rules=game.rules, seats=seats, owner=own, host=own, position=record.get("position"))
    table, now = Table(keys.new_code(), 0, 0, 0, setup), time.time()
    entries: list[Entry] = [
        checkpoint(table, setup, (Match(game.rules, record["starter"]), int(record["seed"])))
    ]
    if exported.helped:
        entries.append(Hinted(exported.seat))
    moves = [Moved(Move(move), at in by_stand_in) for at, move in enumerate(record["moves"])]
    # An early record leaves out who resigned in another round.
    if not game.result and len(game.rules.sides) > 2:
        gave_up = sorted({*gave_up, *(seat for seat in setup.people if exported.seats[seat].won is False)})
    if not set(gave_up) <= set(setup.people):
        raise _bad_game(f'"{RESIGNED}" must list seats without bots.')
    resigned = [Resigned(seat) for seat in gave_up]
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


def _check_match(match: PastMatch | None, players: int) -> None:
    if match and not (re.fullmatch(r"[0-9A-Z]{6}-[0-9]{1,9}", match["id"]) and 0 < match["round"] < 10**6):
        raise _bad_game('Its "match" has no proper "id" or "round".')
    if match and (result := match["result"]):
        seats = {*result["winners"], *result["resigned"]}
        if len(result["scores"]) != players or not seats <= set(range(players)):
            raise _bad_game('The result of its "match" does not fit its seats.')


def _seats(exported: ExportedGame, players: int) -> tuple[Seat, ...]:
    if len(exported.seats) != players:
        raise _bad_game(f"Its record has {players} players, but it lists {len(exported.seats)} seats.")
    if not 0 <= exported.seat < players or exported.seats[exported.seat].bot:
        raise _bad_game('"seat" must be the number of a seat without a bot, counted from 0.')
    if any(seat.bot not in (None, *BOT_NAMES) for seat in exported.seats):
        raise _bad_game(f"A bot's level is one of: {', '.join(BOT_NAMES)}.")
    return tuple(
        Seat(id=keys.new_id(), name=read_stored_name(seat.name), bot=seat.bot) for seat in exported.seats
    )


def _unfinished() -> InvalidError:
    return _bad_game("Its round was not played to the end.")


def _bad_game(problem: str) -> InvalidError:
    return InvalidError("bad_record", f"That is not a game of an exported history. {problem}")
