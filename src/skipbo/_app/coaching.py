"""The coach at a table. Its work is done in threads, and each round is reviewed once.

The modules that search load NumPy, so they are imported in those threads, on first use.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from sqlalchemy.exc import IntegrityError

from skipbo._app.work_queue import LOCAL, Client, WorkQueue
from skipbo._bots.compiled import loader
from skipbo._coach.shapes import MistakeDict, TableHintDict
from skipbo._engine.errors import RecordError
from skipbo._engine.game import Game
from skipbo._engine.moves import Move
from skipbo._engine.record_notes import resigned_seats, stand_in_moves
from skipbo._runtime.tables import Tables
from skipbo._store import reviews
from skipbo._tables.commands import play
from skipbo._tables.commands.actor import Actor
from skipbo._tables.errors import DamagedError, InvalidError, NotAllowedError
from skipbo._tables.model import keys
from skipbo._tables.model.entries import Entry
from skipbo._tables.model.table import Table
from skipbo._threads import Steps, finish, has_threads

T = TypeVar("T")

MOST_MOVES = 10_000  # A long round of six has about 1,500.


class Coaching:
    def __init__(self, tables: Tables) -> None:
        self.quick, self.slow = WorkQueue("coach-quick"), WorkQueue("coach-slow")
        # Only where there are no threads. It is told the share that is done.
        self.between_steps: Callable[[float], Awaitable[None]] = lambda share: asyncio.sleep(0)
        self._tables = tables
        self._reviewing: dict[tuple[str, int], asyncio.Task[str]] = {}

    async def hint(self, code: str, token: str | None, client: Client = LOCAL) -> TableHintDict:
        def work(table: Table) -> TableHintDict:
            from skipbo._coach.hints import hint

            view = table.dealt_round().game.view(table.turn)
            return {"version": table.version, **hint(view, _names(table)).to_dict()}

        return await self._help(code, token, play.take_hint, work, client)

    async def tutor(
        self, code: str, token: str | None, version: int, move: str, client: Client = LOCAL
    ) -> MistakeDict | None:
        """The large mistake that this move would seal, if any."""

        def ask(table: Table, actor: Actor) -> Entry | None:
            if not table.setup.solo:
                raise NotAllowedError("solo_only", "The tutor comes only to solo games.")
            play.move(table, actor, version, move)
            return play.take_hint(table, actor)

        def work(table: Table) -> MistakeDict | None:
            from skipbo._coach.tutor import large_mistake

            now = table.dealt_round()
            return large_mistake(now.dealt, now.events, Move(move), _names(table))

        return await self._help(code, token, ask, work, client)

    async def finished_round(self, code: str, deal: int) -> Callable[[], Game]:
        """What plays a stored round back, in a queue."""
        record = await self._tables.record(code, deal)
        check_length(record)
        return lambda: _played_back(record)

    async def review(self, code: str, deal: int, client: Client = LOCAL) -> str:
        """The review as JSON."""
        key = keys.read_code(code), deal
        record = await self._tables.record(*key)  # first, since its history may have been deleted
        if stored := await self._tables.gateway.read(reviews.find, *key):
            return stored
        check_length(record)
        if key not in self._reviewing:
            self._reviewing[key] = asyncio.create_task(self._review(*key, record, client))
        # Whoever gives up waiting leaves the work running for the others.
        return await asyncio.shield(self._reviewing[key])

    async def run_steps(self, work: Callable[[], Steps[T]], client: Client) -> T:
        """Without a thread for it, long work lets moves in between its steps."""
        if has_threads():
            return await self.slow.run(lambda: finish(work()), client)
        steps = work()
        try:
            while True:
                await self.between_steps(next(steps))
        except StopIteration as end:
            result: T = end.value
            return result

    async def _review(self, code: str, deal: int, record: dict[str, Any], client: Client) -> str:
        gateway = self._tables.gateway
        try:
            # An earlier task may have finished while the caller was looking.
            if stored := await gateway.read(reviews.find, code, deal):
                return stored
            await search_ready()
            text, figures = await self.run_steps(lambda: _reviewed(record), client)
            try:
                return await gateway.write(reviews.add, code, deal, record, text, figures)
            except IntegrityError:
                return await gateway.read(reviews.find, code, deal) or text
        finally:
            del self._reviewing[code, deal]

    async def _help(
        self,
        code: str,
        token: str | None,
        mark: Callable[[Table, Actor], Entry | None],
        work: Callable[[Table], T],
        client: Client,
    ) -> T:
        """Work on the very table at which `mark` allows help, and mark the seat once there is an answer."""
        allowed = []

        def check(table: Table, actor: Actor) -> None:
            mark(table, actor)
            allowed.append(table)

        await self._tables.act(code, token, check)
        answer = await self.quick.run(lambda: work(allowed[-1]), client)
        await self._tables.act(code, token, mark)
        return answer


async def search_ready() -> None:
    """Reviews are kept, so they wait for the full search. Waiting in a queue would hold up all other work."""
    await asyncio.wrap_future(loader.when_ready())


def check_length(record: Mapping[str, Any]) -> None:
    if len(record.get("moves", ())) > MOST_MOVES:
        message = f"The coach reads rounds of up to {MOST_MOVES:,} moves."
        raise InvalidError("record_too_long", message, limit=MOST_MOVES)


def _names(table: Table) -> list[str]:
    return [table.setup.seat(seat).name for seat in range(table.setup.rules.players)]


def _played_back(record: dict[str, Any]) -> Game:
    try:
        return Game.from_record(record)
    except RecordError:
        raise DamagedError from None


def _reviewed(record: dict[str, Any]) -> Steps[tuple[str, str]]:
    from skipbo._coach.review import figures, review_in_steps

    game = _played_back(record)
    made = yield from review_in_steps(
        game, None, stand_in_moves(record), resigned_seats(record, game.rules.players)
    )
    return json.dumps(made, separators=(",", ":")), json.dumps(figures(made), separators=(",", ":"))
