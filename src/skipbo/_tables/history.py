"""A player's history, as in docs/coach-api.md."""

import json
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from itertools import combinations
from typing import Any

from sqlalchemy.exc import IntegrityError

from skipbo._bots.levels import BOT_NAMES
from skipbo._tables import keys
from skipbo._tables.service import Tables
from skipbo._tables.store import history
from skipbo._tables.store.history import PastRound, PastSeat

GAMES_LISTED = 100
_ROUNDS_AT_A_TIME = 200  # few enough to go through on the event loop
_TABLES_FORGOTTEN_AT_A_TIME = 20  # Moves wait while these are deleted.


class History:
    def __init__(self, tables: Tables, player_key: str) -> None:
        self._tables = tables
        self._player = keys.digest(player_key)

    async def overview(self) -> dict[str, Any]:
        tally = _Tally()
        games: list[dict[str, Any]] = []
        async for page in self._pages():
            for past in page:
                tally.add(past, self._own_seat(past))
            games += map(self._game, page[: GAMES_LISTED - len(games)])
        unreviewed = sum(game["review"] is None and game["rules"] is not None for game in games)
        return {**tally.to_dict(), "unreviewed": unreviewed, "games": games}

    async def unreviewed(self) -> list[PastRound]:
        listed = await self._tables.gateway.read(history.page, self._player, GAMES_LISTED)
        return [past for past in listed if past.figures is None and past.record]

    async def export(self) -> AsyncIterator[str]:
        """JSON text in pieces. A failing database shows before the first one."""
        lead_in = '{"games": [\n'
        async for page in self._pages():
            yield lead_in + ",\n".join(
                json.dumps({**self._game(past), "record": past.record}) for past in page
            )
            lead_in = ",\n"
        yield "\n]}\n" if lead_in == ",\n" else '{"games": []}\n'

    async def merge(self, other_key: str) -> None:
        with suppress(IntegrityError):  # Another process has merged that key just now.
            await self._tables.gateway.write(history.merge, keys.digest(other_key), self._player)

    async def delete(self) -> None:
        tables, forget = self._tables, history.forget
        while (
            codes := await tables.gateway.write(forget, self._player, _TABLES_FORGOTTEN_AT_A_TIME)
        ) is not None:
            for code in tables.loaded.keys() & codes:
                tables.loaded.pop(code).close()

    async def _pages(self) -> AsyncIterator[list[PastRound]]:
        before = None
        while page := await self._tables.gateway.read(history.page, self._player, _ROUNDS_AT_A_TIME, before):
            yield page
            before = page[-1].place

    def _own_seat(self, past: PastRound) -> PastSeat:
        return min((seat for seat in past.seats if seat.player == self._player), key=lambda seat: seat.guest)

    def _game(self, past: PastRound) -> dict[str, Any]:
        own = self._own_seat(past)
        return {
            **{key: getattr(past, key) for key in ("code", "deal", "finished", "points", "blocked")},
            **{key: getattr(own, key) for key in ("seat", "won", "helped", "stood_in")},
            "rules": past.record.get("rules"),
            "seats": [{"name": seat.name, "bot": seat.bot, "won": seat.won} for seat in past.seats],
            "review": past.figures[own.seat] if past.figures else None,
        }


class _Tally:
    """Add the newest round first, so that people go by their latest spelling."""

    def __init__(self) -> None:
        self._all: Counter[str] = Counter()
        self._levels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # People are known by their folded names, and the player by "", which sorts first.
        self._names: dict[str, str] = {}
        self._met: Counter[tuple[str, str]] = Counter()
        self._beat: Counter[tuple[str, str]] = Counter()

    def add(self, past: PastRound, own: PastSeat) -> None:
        self._all.update(rounds=1, won=own.won)
        opponents = [seat for seat in past.seats if _opposed(past, own, seat)]
        for level in {seat.bot for seat in opponents if seat.bot}:
            lost = not own.won and any(seat.won for seat in opponents if seat.bot == level)
            self._levels[level].update(rounds=1, won=own.won, lost=lost)
        people = {"" if seat is own else seat.name.casefold(): seat for seat in past.seats if not seat.bot}
        for first, second in combinations(sorted(people), 2):
            if _opposed(past, people[first], people[second]):
                self._met[first, second] += 1
                for one, other in ((first, second), (second, first)):
                    self._names.setdefault(one, people[one].name)
                    self._beat[one, other] += people[one].won

    def to_dict(self) -> dict[str, Any]:
        pairs = sorted(self._met, key=lambda pair: (bool(pair[0]), -self._met[pair], pair))
        return {
            **_counts(self._all, ("rounds", "won")),
            "bots": [
                {"level": level, **_counts(self._levels[level], ("rounds", "won", "lost"))}
                for level in BOT_NAMES
                if level in self._levels
            ],
            "head_to_head": [
                {
                    "names": [self._names[first], self._names[second]],
                    "you": not first,
                    "rounds": self._met[first, second],
                    "wins": [self._beat[first, second], self._beat[second, first]],
                }
                for first, second in pairs
            ],
        }


def _counts(counter: Counter[str], names: Iterable[str]) -> dict[str, int]:
    return {name: int(counter[name]) for name in names}


def _opposed(past: PastRound, one: PastSeat, other: PastSeat) -> bool:
    sides = len(past.seats) // (2 if past.record.get("rules", {}).get("teams") else 1)
    return one.seat % sides != other.seat % sides
