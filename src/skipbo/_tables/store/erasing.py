"""Deleting a player's finished rounds. Other people keep their copy, and games under way go on."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from skipbo._tables.commands import absence, play
from skipbo._tables.commands.actor import Actor
from skipbo._tables.errors import DamagedError
from skipbo._tables.model.entries import Entry, SetupChanged
from skipbo._tables.model.table import Table, checkpoint
from skipbo._tables.store import lineups, listing, log
from skipbo._tables.store.lineups import IMPORTED, NAMELESS
from skipbo._tables.store.schema import entries, reviews, round_seats, rounds, standings, table_players

# Migration 0004 puts this before the key of a seat that was only unlinked when its player deleted it.
_HALF_DELETED = "deleted:"


def erase(connection: sa.Connection, player: str, keys: Collection[str], limit: int | None) -> list[str]:
    """Erase the player's rounds at some tables, and return their codes. `keys` are all that they sat with.

    Raises IntegrityError if another process has just appended to one of these tables.
    """
    played_at = sa.select(round_seats.c.code).filter_by(player=player).distinct().limit(limit)
    codes = list(connection.scalars(played_at))
    for code in codes:
        _erase_rounds(connection, code, player)
        _erase_log(connection, code, keys)
        listing.remove_kept(connection, code, keys)
    return codes


def finish_deletions(connection: sa.Connection) -> None:
    marked = sa.select(round_seats.c.player).where(round_seats.c.player.startswith(_HALF_DELETED))
    for player in connection.scalars(marked.distinct()).all():
        erase(connection, player, [player.removeprefix(_HALF_DELETED)], None)


def _erase_rounds(connection: sa.Connection, code: str, player: str) -> None:
    people = connection.execute(round_seats.select().filter_by(code=code, bot=None)).all()
    for deal in {seat.deal for seat in people if seat.player == player}:
        key, seats = {"code": code, "deal": deal}, [seat for seat in people if seat.deal == deal]
        if not any(seat.player != player and _has_a_copy(seat.player, seat.name) for seat in seats):
            connection.execute(rounds.delete().filter_by(**key))
            continue
        connection.execute(reviews.delete().filter_by(**key))  # Its sentences hold the name.
        own = [seat.seat for seat in seats if seat.player == player]
        connection.execute(standings.delete().filter_by(**key).where(standings.c.seat.in_(own)))
        nameless = {"player": None, "name": NAMELESS}
        connection.execute(round_seats.update().filter_by(**key, player=player), nameless)
        try:
            record = json.loads(connection.scalar(sa.select(rounds.c.record).filter_by(**key)) or "")
            for number in own:
                record["names"][number] = NAMELESS
        except (ValueError, LookupError, TypeError):
            record = {}  # It was damaged, and the name may be anywhere in it.
        connection.execute(rounds.update().filter_by(**key), {"record": json.dumps(record)})
        lineups.write(connection, code, deal)


def _has_a_copy(player: str | None, name: str) -> bool:
    return not player.startswith(IMPORTED) if player else name != NAMELESS


def _erase_log(connection: sa.Connection, code: str, keys: Collection[str]) -> None:
    kept = set(connection.scalars(sa.select(rounds.c.deal).filter_by(code=code)))
    try:
        table = log.load(connection, code)
    except DamagedError:
        if kept:
            _blank(connection, code, sa.true())
            connection.execute(table_players.delete().filter_by(code=code))  # These rows hold names too.
        else:
            log.delete(connection, [code])
        return
    if table.setup.title and table.phase in ("lobby", "over"):
        table = _without(connection, table, keys)
    playing = [seat for seat in table.setup.people.values() if not seat.left and table.phase != "over"]
    if not kept and not playing:
        log.delete(connection, [code])
        return
    stays = any(seat.player in keys for seat in playing)
    if not stays:
        _remove_names(connection, code, keys)
        table = log.load(connection, code)
    # With a new entry, whoever still holds the old table in memory has to read on before they can write.
    entry: Entry = SetupChanged(replace(table.setup), new_version=False)
    if table.turn is None and table.round and table.deal not in kept:  # An erased round is still on show.
        entry = play.deal_next(table) if playing else _closed(table)
    log.append(connection, [log.Change.of(table, entry, table.at)])
    _blank(connection, code, entries.c.seq < log.complete_checkpoint(connection, code))


def _without(connection: sa.Connection, table: Table, keys: Collection[str]) -> Table:
    """Between games they leave a lasting table, where their seat would otherwise go on bearing the name."""
    for number, seat in table.setup.people.items():
        if seat.player in keys and (entry := absence.leave(table, Actor(number))):
            log.append(connection, [change := log.Change.of(table, entry, table.at)])
            table = change.table
    return table


def _closed(table: Table) -> Entry:
    """Back to a lobby that everyone has left."""
    return checkpoint(
        table, replace(table.setup, seats=(None,) * len(table.setup.seats), owner=None, host=None)
    )


def _blank(connection: sa.Connection, code: str, which: sa.ColumnElement[bool]) -> None:
    """The rows stay, since it is their places that stop a process with an old table from writing."""
    connection.execute(entries.update().filter_by(code=code).where(which), {"kind": "erased", "data": "{}"})


def _remove_names(connection: sa.Connection, code: str, keys: Collection[str]) -> None:
    named = entries.c.kind.in_(["checkpoint", "setup", "marks", "chat"])
    rows = connection.execute(entries.select().filter_by(code=code).where(named).order_by(entries.c.seq))
    spoke_as: set[tuple[int, str]] = set()  # A line of chat has only a seat's number and a name.
    for row in rows.all():
        with suppress(ValueError, LookupError, TypeError):  # Damage before the last checkpoint is blanked.
            data = json.loads(row.data)
            for number, seat in enumerate(data.get("setup", data).get("seats", ())):
                if seat and seat["player"] in keys:
                    spoke_as.add((number, seat["name"]))
                    seat["name"] = NAMELESS
            for line in _chat_in(row.kind, data):
                if (line["seat"], line["name"]) in spoke_as:
                    line["name"] = NAMELESS
            connection.execute(entries.update().filter_by(code=code, seq=row.seq), {"data": json.dumps(data)})


def _chat_in(kind: str, data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield from [data] if kind == "chat" else data.get("chat", ())
