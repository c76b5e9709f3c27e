"""The coach's operations."""

import datetime
from collections.abc import Callable
from typing import TypeVar

from skipbo._app import requests
from skipbo._app.call import Answer, Call
from skipbo._app.coach import in_json, within_reach
from skipbo._coach import hints
from skipbo._coach.practice import practise
from skipbo._coach.puzzle import puzzle
from skipbo._coach.replay import replay
from skipbo._coach.shapes import Difficulty, PracticeDict, PuzzleDict, TableHintDict, TutorDict
from skipbo._coach.tutor import large_mistake
from skipbo._engine.errors import RecordError, SkipBoError
from skipbo._engine.moves import Move
from skipbo._engine.record import Record
from skipbo._engine.record_file import record_from_bytes
from skipbo._tables.commands import play
from skipbo._tables.commands.actor import Actor
from skipbo._tables.errors import DamagedError, NotAllowedError, invalid
from skipbo._tables.model.entries import Entry
from skipbo._tables.model.table import Table

T = TypeVar("T")


async def hint(call: Call, code: str) -> TableHintDict:
    """The best line for the seat to move, which is marked as helped."""

    def work(table: Table) -> TableHintDict:
        view = table.dealt_round().game.view(table.turn)
        return {"version": table.version, **hints.hint(view, table.setup.names).to_dict()}

    return await _help(call, code, play.take_hint, work)


async def tutor(call: Call, code: str, body: requests.Play) -> TutorDict:
    """In a solo game, the large mistake that this move would seal, if any. The move is not played."""

    def ask(table: Table, actor: Actor) -> Entry | None:
        if not table.setup.solo:
            raise NotAllowedError("solo_only", "The tutor comes only to solo games.")
        play.move(table, actor, body.version, body.move)
        return play.take_hint(table, actor)

    def work(table: Table) -> TutorDict:
        now = table.dealt_round()
        return {"mistake": large_mistake(now.dealt, now.events, Move(body.move), table.setup.names)}

    return await _help(call, code, ask, work)


async def replay_round(call: Call, code: str, deal: int) -> Answer:
    """A finished round, frame by frame, with every card shown."""
    await call.tables.open(code)
    try:
        return await _replayed(call, within_reach(await call.tables.record(code, deal)))
    except RecordError:
        raise DamagedError from None


async def review_round(call: Call, code: str, deal: int) -> Answer:
    """The review of a finished round. It is made once, and kept."""
    await call.tables.open(code)
    return Answer(await call.coach.review_round(code, deal, call.account))


async def replay_record(call: Call, body: bytes) -> Answer:
    """The replay of the record in the body."""
    return await _replayed(call, await _uploaded(call, body))


async def review_record(call: Call, body: bytes) -> Answer:
    """The review of the record in the body. Nothing is stored."""
    review, _ = await call.coach.review(await _uploaded(call, body), call.account)
    return Answer(review)


async def practice(call: Call, body: requests.Practice) -> PracticeDict:
    """Play moves from a position, with no table."""

    def work() -> PracticeDict:
        return practise(body.position, body.moves, reply=body.reply, with_hint=body.hint)

    try:
        return await call.coach.quick.run(work, call.account)
    except SkipBoError as error:
        raise invalid(error) from None


async def daily_puzzle(call: Call, date: datetime.date, difficulty: Difficulty) -> PuzzleDict:
    """A day's puzzle, the same on every server."""
    return await call.coach.slow.run(lambda: puzzle(date, difficulty), call.account)


async def _help(
    call: Call, code: str, mark: Callable[[Table, Actor], Entry | None], work: Callable[[Table], T]
) -> T:
    """Work on the very table at which `mark` allows help, and mark the seat once there is an answer."""
    allowed = []

    def check(table: Table, actor: Actor) -> None:
        mark(table, actor)
        allowed.append(table)

    await call.tables.act(code, call.client.token, check)
    answer = await call.coach.quick.run(lambda: work(allowed[-1]), call.account)
    await call.tables.act(code, call.client.token, mark)
    return answer


async def _uploaded(call: Call, body: bytes) -> Record:
    try:
        return within_reach(await call.coach.slow.run(lambda: record_from_bytes(body), call.account))
    except RecordError as error:
        raise invalid(error) from None


async def _replayed(call: Call, record: Record) -> Answer:
    return Answer(await call.coach.slow.run(lambda: in_json(replay(record)), call.account))
