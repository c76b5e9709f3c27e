"""A person's history, as in docs/people-api.md."""

import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError
from typing_extensions import TypedDict

from skipbo._app import importing
from skipbo._app.work_queue import LOCAL, Client, WorkQueue
from skipbo._coach.shapes import ReviewFigures
from skipbo._engine.presets import closest_preset
from skipbo._engine.record_notes import RESIGNED
from skipbo._engine.rules import Rules, RulesDict
from skipbo._people.lineups import Identities
from skipbo._people.names import NAMELESS, PLACEHOLDERS
from skipbo._people.tally import Figures, Tally
from skipbo._runtime.tables import Tables
from skipbo._store import devices, erasing, history, lineups, people
from skipbo._store.history import Cursor, PastMatch, PastRound
from skipbo._tables.model.keys import Caller

GAMES_LISTED = 100
CURSOR = r"^[0-9]{1,12}\.[0-9]{1,20}_[0-9A-Z]{6}_[0-9]{1,9}$"
_ROUNDS_AT_A_TIME = 200  # few enough to go through on the event loop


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
    person: str
    won: bool
    helped: bool
    stood_in: bool
    counted: bool
    rules: RulesDict | None
    preset: str | None
    seats: list[ListedSeat]
    review: ReviewFigures | None
    match: PastMatch | None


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
    def __init__(self, tables: Tables, caller: Caller) -> None:
        self._tables = tables
        self._gateway = tables.gateway
        self._caller = caller

    async def overview(self, before: str | None = None) -> HistoryAnswer:
        """The figures of all rounds, and a page of games. `before` is an earlier answer's `older`."""
        cursor = None
        if before:
            finished, code, deal = before.split("_")
            cursor = Cursor(float(finished), code, int(deal))
        return await self._gateway.read(self._overview, cursor)

    def _overview(self, connection: sa.Connection, before: Cursor | None) -> HistoryAnswer:
        person = people.current(connection, self._caller) or ""
        played = lineups.count(connection, person)
        identities = history.identities(
            connection, person, {each.person for all_, _ in played for each in all_}
        )
        tally = Tally(identities)
        for lineup, rounds in played:
            tally.add(lineup, rounds)
        page = history.page(connection, person, GAMES_LISTED, before)
        games = [_listed(past, identities) for past in page.rounds]
        return {
            **tally.figures(),
            "unreviewed": sum(game["review"] is None and game["rules"] is not None for game in games),
            "linked": len(devices.of_person(connection, person)) > 1,
            "games": games,
            "older": "{:.17f}_{}_{}".format(*page.older) if page.older else None,
        }

    async def unreviewed(self) -> list[PastRound]:
        page, _ = await self._gateway.read(self._page, GAMES_LISTED, None)
        return [past for past in page.rounds if past.figures is None and past.record]

    async def export(self) -> AsyncIterator[str]:
        """JSON text in pieces. A failing database shows before the first one."""
        lead_in, before, is_last = '{"games": [\n', None, False
        while not is_last:
            (rounds, before), identities = await self._gateway.read(self._page, _ROUNDS_AT_A_TIME, before)
            if games := [json.dumps(_exported(past, identities)) for past in rounds]:
                yield lead_in + ",\n".join(games)
                lead_in = ",\n"
            is_last = before is None
        yield "\n]}\n" if lead_in == ",\n" else '{"games": []}\n'

    async def add(self, game: importing.ExportedGame, queue: WorkQueue, client: Client = LOCAL) -> bool:
        """Take in a game of an exported history. False if this history has it already."""
        device = await self._gateway.read(people.device_of, self._caller)
        game = importing.as_played_by(game, device.current.name if device.current else None)
        while True:
            imported = await queue.run(lambda: importing.read(game), client)
            with suppress(IntegrityError):  # The new table's code is taken.
                return await self._gateway.write(self._add, imported)

    def _add(self, connection: sa.Connection, game: history.Import) -> bool:
        """Someone who has given no name takes that of their seat."""
        device, name = (
            people.device_of(connection, self._caller),
            game.changes[0].table.setup.seat(game.own).name,
        )
        is_free = not (device.current and device.current.name) and not device.named(name)
        person = people.choose(
            connection, self._caller, name if is_free and name not in PLACEHOLDERS else None
        )
        return history.add(connection, person, game)

    async def delete(self) -> None:
        def work(connection: sa.Connection) -> str | None:
            people.take_turns(connection)
            if person := people.current(connection, self._caller):
                erasing.begin(connection, person)
            return person

        if person := await self._gateway.write(work):
            await self._tables.person_changed(person)

    def _page(
        self, connection: sa.Connection, limit: int, before: Cursor | None
    ) -> tuple[history.Page, Identities]:
        person = people.current(connection, self._caller) or ""
        page = history.page(connection, person, limit, before)
        ids = (seat.person for past in page.rounds for seat in past.seats)
        return page, history.identities(connection, person, ids)


def _exported(past: PastRound, identities: Identities) -> GameWithRecord:
    game = _listed(past, identities)
    names = {"names": [seat["name"] for seat in game["seats"]]} if past.record else {}
    return {**game, "record": {**past.record, **names}}


def _listed(past: PastRound, identities: Identities) -> ListedGame:
    own, rules = past.seats[past.own], None
    with suppress(ValueError, KeyError):  # The record is damaged.
        rules = Rules.from_dict(past.record["rules"])
    return {
        "code": past.code,
        "deal": past.deal,
        "finished": past.finished,
        "points": past.points,
        "blocked": past.blocked,
        "stopped": past.record.get("stopped") is True,
        "resigned": bool(past.record.get(RESIGNED)),
        "seat": past.own,
        "person": identities.own,
        "won": own.won,
        "helped": own.helped,
        "stood_in": own.stood_in,
        "counted": past.counted,
        "rules": rules.to_dict() if rules else None,
        "preset": closest_preset(rules) if rules else None,
        "seats": [
            {
                # Someone who has just deleted their history may still be in these rows.
                "name": NAMELESS if seat.person and identities.of(seat.person) is None else seat.name,
                "bot": seat.bot,
                "won": seat.won,
                "person": identities.in_seat(seat) or None,
            }
            for seat in past.seats
        ],
        "review": past.figures,
        "match": past.match,
    }
