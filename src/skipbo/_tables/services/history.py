"""A player's history, as in docs/coach-api.md. All keys that have been linked share one."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError
from typing_extensions import TypedDict

from skipbo._coach.shapes import ReviewFigures
from skipbo._engine.presets import closest_preset
from skipbo._engine.rules import Rules, RulesDict
from skipbo._tables.model import keys
from skipbo._tables.runtime.service import Tables
from skipbo._tables.services import importing
from skipbo._tables.services.tally import Figures, Tally, person_in
from skipbo._tables.services.work_queue import LOCAL, Client, WorkQueue
from skipbo._tables.store import erasing, history, lineups, players
from skipbo._tables.store.history import Cursor, PastRound
from skipbo._tables.store.players import Profile

GAMES_LISTED = 100
CURSOR = r"^[0-9]{1,12}\.[0-9]{1,20}_[0-9A-Z]{6}_[0-9]{1,9}$"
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
    stopped: bool
    resigned: bool
    seat: int
    won: bool
    helped: bool
    stood_in: bool
    counted: bool
    rules: RulesDict | None
    preset: str | None
    seats: list[ListedSeat]
    review: ReviewFigures | None


class HistoryAnswer(Figures):
    unreviewed: int
    linked: bool
    games: list[ListedGame]
    older: str | None


class GameWithRecord(ListedGame):
    record: dict[str, Any]  # empty if it is damaged


class HistoryExport(TypedDict):
    games: list[GameWithRecord]


class History:
    def __init__(self, tables: Tables, player_key: str) -> None:
        self._tables = tables
        self._gateway = tables.gateway
        self._player = keys.digest(player_key)

    async def overview(self, before: str | None = None) -> HistoryAnswer:
        """The figures of all rounds, and a page of games. `before` is an earlier answer's `older`."""
        cursor = None
        if before:
            finished, code, deal = before.split("_")
            cursor = Cursor(float(finished), code, int(deal))
        return await self._gateway.read(self._overview, cursor)

    def _overview(self, connection: sa.Connection, before: Cursor | None) -> HistoryAnswer:
        heir, tally = players.heir_of(connection, self._player), Tally()
        for lineup, rounds in lineups.count(connection, heir):
            tally.add(lineup, rounds, heir)
        page = history.page(connection, heir, GAMES_LISTED, before)
        games = [_listed(past) for past in page.rounds]
        return {
            **tally.figures(),
            "unreviewed": sum(game["review"] is None and game["rules"] is not None for game in games),
            "linked": len(players.linked_keys(connection, heir)) > 1,
            "games": games,
            "older": "{:.17f}_{}_{}".format(*page.older) if page.older else None,
        }

    async def unreviewed(self) -> list[PastRound]:
        page = await self._gateway.read(history.page, self._player, GAMES_LISTED)
        return [past for past in page.rounds if past.figures is None and past.record]

    async def export(self) -> AsyncIterator[str]:
        """JSON text in pieces. A failing database shows before the first one."""
        lead_in = '{"games": [\n'
        async for page in self._pages():
            if games := [json.dumps({**_listed(past), "record": past.record}) for past in page]:
                yield lead_in + ",\n".join(games)
                lead_in = ",\n"
        yield "\n]}\n" if lead_in == ",\n" else '{"games": []}\n'

    async def add(self, game: importing.ExportedGame, queue: WorkQueue, client: Client = LOCAL) -> bool:
        """Take in a game of an exported history. False if this history has it already."""
        unknown = game.seat if importing.has_unknown_stand_in(game) else None
        while True:
            changes = await queue.run(lambda: importing.log_of(game, self._player), client)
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
        while True:
            rounds, before = await self._gateway.read(history.page, self._player, _ROUNDS_AT_A_TIME, before)
            yield rounds
            if not before:
                return


def _listed(past: PastRound) -> ListedGame:
    own, rules = past.own, None
    with suppress(ValueError, KeyError):  # The record is damaged.
        rules = Rules.from_dict(past.record["rules"])
    return {
        "code": past.code,
        "deal": past.deal,
        "finished": past.finished,
        "points": past.points,
        "blocked": past.blocked,
        "stopped": past.record.get("stopped") is True,
        "resigned": bool(past.record.get(lineups.RESIGNED)),
        "seat": own.seat,
        "won": own.won,
        "helped": own.helped,
        "stood_in": own.stood_in,
        "counted": lineups.owner(past.lineup, own.player or "").counted,
        "rules": rules.to_dict() if rules else None,
        "preset": closest_preset(rules) if rules else None,
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "won": seat.won,
                "person": None if seat == own else person_in(past.lineup, seat),
            }
            for seat in past.seats
        ],
        "review": past.figures,
    }
