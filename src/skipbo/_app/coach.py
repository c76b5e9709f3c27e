"""Shares out the coach's threads, and keeps each round's review."""

import asyncio
import json
from contextlib import suppress
from typing import TypeVar

from pydantic import TypeAdapter

from skipbo._app.work_queue import Account, WorkQueue
from skipbo._bots.compiled import loader
from skipbo._coach.review import figures, review_in_steps
from skipbo._coach.shapes import ReviewDict, ReviewFigures, StoredFigures
from skipbo._engine.errors import RecordError
from skipbo._engine.record import Record
from skipbo._runtime.tables import Tables
from skipbo._store import reviews, rounds
from skipbo._store.database import Transaction
from skipbo._store.history import PastRound
from skipbo._store.progress import StageRound
from skipbo._tables.errors import DamagedError, InvalidError
from skipbo._tables.model import keys
from skipbo._threads import Steps, finish, has_threads

T = TypeVar("T")

MOST_MOVES = 10_000  # A long round of six has about 1,500.
_REVIEW, _FIGURES = TypeAdapter(ReviewDict), TypeAdapter(list[ReviewFigures])
_WHOLE_FIGURES = TypeAdapter(list[StoredFigures])
_ENCODER = json.JSONEncoder(separators=(",", ":"))


class Coach:
    def __init__(self, tables: Tables) -> None:
        self.quick, self.slow = WorkQueue("coach-quick"), WorkQueue("coach-slow")
        self._tables = tables
        self._reviewing: dict[tuple[str, int], asyncio.Task[str]] = {}

    async def review_round(self, code: str, deal: int, account: Account, *, whole: bool = False) -> str:
        """The review of a stored round, as JSON. If it is to be `whole`, an earlier release's will not do."""
        key = keys.read_code(code), deal
        record = await self._tables.record(*key)  # first, since its history may have been deleted
        if stored := await self._tables.gateway.read(_stored, *key, whole=whole):
            return stored
        if key not in self._reviewing:
            self._reviewing[key] = asyncio.create_task(self._review_once(*key, within_reach(record), account))
        # Whoever gives up waiting leaves the work running for the others.
        return await asyncio.shield(self._reviewing[key])

    async def review(self, record: Record, account: Account) -> tuple[str, str]:
        """The review and its figures, as JSON."""
        # Reviews are kept, so they wait for the full search. Waiting in a queue would hold up all other work.
        await asyncio.wrap_future(loader.when_ready())
        steps = _reviewed(record)
        if has_threads():
            return await self.slow.run(lambda: finish(steps), account)
        try:
            while True:  # Without a thread for it, long work lets moves in between its steps.
                next(steps)
                await asyncio.sleep(0)
        except StopIteration as end:
            made: tuple[str, str] = end.value
            return made

    async def _review_once(self, code: str, deal: int, record: Record, account: Account) -> str:
        def keep(store: Transaction, review: str, figures: str) -> str:
            if stored := _stored(store, code, deal):  # Another process was first.
                return stored
            if rounds.record(store, code, deal) == record:  # Or else a name has left it since.
                reviews.save(store, code, deal, review, figures)
            return review

        gateway = self._tables.gateway
        try:
            # An earlier task may have finished meanwhile, or the full search turn out not to be here.
            await asyncio.wrap_future(loader.when_ready())
            stored = await gateway.read(_stored, code, deal)
            return stored or await gateway.write(keep, *await self.review(record, account))
        except RecordError:
            raise DamagedError from None
        finally:
            del self._reviewing[code, deal]


def within_reach(record: Record) -> Record:
    if len(record.moves) > MOST_MOVES:
        message = f"The coach reads rounds of up to {MOST_MOVES:,} moves."
        raise InvalidError("record_too_long", message, limit=MOST_MOVES)
    return record


def in_json(answer: object) -> str:
    """It can run to megabytes. Python's own encoder, unlike a compiled one, lets other threads run."""
    return "".join(_ENCODER.iterencode(answer))


def read_figures(text: str | None) -> list[ReviewFigures]:
    """Of each seat, or of none if they are missing or damaged."""
    with suppress(ValueError):
        return _FIGURES.validate_json(text or "[]")
    return []


def _read_whole_figures(text: str | None) -> list[StoredFigures]:
    """The same, but of none if an earlier release left some out."""
    with suppress(ValueError):
        return _WHOLE_FIGURES.validate_json(text or "[]")
    return []


def own_figures(past: PastRound | StageRound) -> StoredFigures | None:
    return dict(enumerate(_read_whole_figures(past.figures))).get(past.own)


def is_due(past: PastRound | StageRound) -> bool:
    """For a review, or a better one."""
    return not own_figures(past) or _can_improve(past.smaller_search)


def _can_improve(smaller_search: bool) -> bool:
    """Whether a stored review is worth making again, as far as is known yet."""
    return smaller_search and loader.why_smaller() != "unavailable"


def _stored(store: Transaction, code: str, deal: int, *, whole: bool = True) -> str | None:
    """One that is damaged or can be improved counts as missing, and so is made again."""
    review, figures, smaller_search = reviews.find(store, code, deal) or ("", "", False)
    if _can_improve(smaller_search):
        return None
    read = _read_whole_figures if whole else read_figures
    with suppress(ValueError):
        if len(_REVIEW.validate_json(review)["seats"]) == len(read(figures)):
            return review
    return None


def _reviewed(record: Record) -> Steps[tuple[str, str]]:
    made = yield from review_in_steps(record)
    return in_json(made), in_json(figures(made))
