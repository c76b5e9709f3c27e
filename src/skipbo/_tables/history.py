"""A player's history, as in docs/coach-api.md. All keys that have been linked share one."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError
from typing_extensions import TypedDict

from skipbo._tables import importing
from skipbo._tables.coaching import Desk
from skipbo._tables.model import keys
from skipbo._tables.runtime.service import Tables
from skipbo._tables.store import erasing, history, players
from skipbo._tables.store.history import PastRound
from skipbo._tables.store.players import Profile
from skipbo._tables.tally import Figures, Tally, counts_for, person_in

GAMES_LISTED = 100
_ROUNDS_AT_A_TIME = 200  # few enough to go through on the event loop
_TABLES_ERASED_AT_A_TIME = 5  # Moves wait while these are erased.


class ListedSeat(TypedDict):
    name: str
    bot: str | None
    won: bool
    person: str | None


class ListedGame(TypedDict):
    code: str
    deal: int
    finished: float
    points: int
    blocked: bool
    seat: int
    won: bool
    helped: bool
    stood_in: bool
    counted: bool
    rules: dict[str, Any] | None
    seats: list[ListedSeat]
    review: dict[str, Any] | None


class Overview(Figures):
    unreviewed: int
    linked: bool
    games: list[ListedGame]


class History:
    def __init__(self, tables: Tables, player_key: str) -> None:
        self._tables = tables
        self._gateway = tables.gateway
        self._player = keys.digest(player_key)

    async def overview(self) -> Overview:
        tally = Tally()
        games: list[ListedGame] = []
        async for page in self._pages():
            for past in page:
                tally.add(past)
            games += map(_listed, page[: GAMES_LISTED - len(games)])
        unreviewed = sum(game["review"] is None and game["rules"] is not None for game in games)
        linked = len(await self._gateway.read(players.linked_keys, self._player)) > 1
        return {**tally.figures(), "unreviewed": unreviewed, "linked": linked, "games": games}

    async def unreviewed(self) -> list[PastRound]:
        listed = await self._gateway.read(history.page, self._player, GAMES_LISTED)
        return [past for past in listed if past.figures is None and past.record]

    async def export(self) -> AsyncIterator[str]:
        """JSON text in pieces. A failing database shows before the first one."""
        lead_in = '{"games": [\n'
        async for page in self._pages():
            yield lead_in + ",\n".join(json.dumps({**_listed(past), "record": past.record}) for past in page)
            lead_in = ",\n"
        yield "\n]}\n" if lead_in == ",\n" else '{"games": []}\n'

    async def add(self, game: importing.ExportedGame, desk: Desk) -> bool:
        """Take in a game of an exported history. False if this history has it already."""
        unknown = game.seat if importing.has_unknown_stand_in(game) else None
        while True:
            changes = await desk.run(lambda: importing.log_of(game, self._player))
            with suppress(IntegrityError):  # The new table's code is taken.
                return await self._gateway.write(history.add, self._player, changes, game.finished, unknown)

    async def merge(self, other_key: str) -> None:
        await self._gateway.write(players.link, keys.digest(other_key), self._player)

    async def update_profile(self, changes: Profile) -> Profile:
        if not any(changes.values()):
            return await self._gateway.read(players.profile, self._player)
        return await self._gateway.write(players.update_profile, self._player, changes)

    async def delete(self) -> None:
        while True:
            with suppress(IntegrityError):  # Another process moved at one of the tables just then.
                if not (codes := await self._gateway.write(self._erase_some)):
                    return
                for code in self._tables.loaded.keys() & codes:
                    self._tables.loaded.pop(code).close()

    def _erase_some(self, connection: sa.Connection) -> Sequence[str]:
        heir, linked = (
            players.heir_of(connection, self._player),
            players.linked_keys(connection, self._player),
        )
        codes = erasing.erase(connection, heir, linked, _TABLES_ERASED_AT_A_TIME)
        if codes and self._gateway.store.shared:
            from skipbo._tables.store import channel  # It needs the PostgreSQL extra.

            channel.notify(connection, "history", [["erased", code] for code in codes])
        return codes

    async def _pages(self) -> AsyncIterator[list[PastRound]]:
        before = None
        while page := await self._gateway.read(history.page, self._player, _ROUNDS_AT_A_TIME, before):
            yield page
            before = page[-1].place


def _listed(past: PastRound) -> ListedGame:
    own = past.own
    return {
        "code": past.code,
        "deal": past.deal,
        "finished": past.finished,
        "points": past.points,
        "blocked": past.blocked,
        "seat": own.seat,
        "won": own.won,
        "helped": own.helped,
        "stood_in": own.stood_in,
        "counted": counts_for(past, own),
        "rules": past.record.get("rules"),
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "won": seat.won,
                "person": None if seat is own else person_in(past, seat),
            }
            for seat in past.seats
        ],
        "review": past.figures[own.seat] if past.figures else None,
    }
