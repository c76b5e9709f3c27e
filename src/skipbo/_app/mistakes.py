"""A person's own mistakes, to see and to practise. All of it follows from their rounds and reviews."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pydantic import Field
from typing_extensions import TypedDict

from skipbo._app.call import Call
from skipbo._app.coach import own_figures
from skipbo._app.history import unreviewed
from skipbo._app.requests import Body, Word
from skipbo._bots.compiled import loader
from skipbo._coach.habits import Habit, habits
from skipbo._coach.practice import exercise, verdict
from skipbo._coach.shapes import ExerciseDict, FaultDict, StoredFigures, VerdictDict
from skipbo._engine.errors import SkipBoError
from skipbo._engine.record import Record
from skipbo._people.lineups import round_id
from skipbo._store import history, people
from skipbo._store.database import Transaction
from skipbo._tables.errors import MissingError, invalid
from skipbo._tables.model.keys import Caller

T = TypeVar("T")

RECENT = 30  # rounds


class MistakeId(Body):
    id: Word


class Attempt(Body):
    position: dict[str, Any]
    moves: list[str] = Field(min_length=1, max_length=500)


class DueMistake(TypedDict):
    id: str
    kind: str


class Mistakes(TypedDict):
    rounds: int
    unreviewed: int
    kinds: list[Habit]
    due: list[DueMistake]


async def overview(call: Call) -> Mistakes:
    """The kinds of fault in the last 30 rounds, and the mistakes that are still to practise."""
    page, practised = await call.read(_recent, call.caller)
    rounds = list(_reviewed(page))
    faults = sorted(_faults(page), key=lambda each: -each[2]["cost"])
    return {
        "rounds": len(rounds),
        "unreviewed": len(unreviewed(page)),
        "kinds": habits([own for _, own, _ in rounds], [own for _, own, helped in rounds if not helped]),
        "due": [{"id": key, "kind": fault["kind"]} for key, _, fault in faults if key not in practised],
    }


async def deal(call: Call, body: MistakeId) -> ExerciseDict:
    """The position of one of those mistakes, with what was played and a better line."""
    page, _ = await call.read(_recent, call.caller)
    found = {key: (record, fault["at"]) for key, record, fault in _faults(page)}
    if body.id not in found:
        raise MissingError("no_such_mistake", "That mistake is not in this person's recent rounds.")
    return await _coached(call, lambda: exercise(*found[body.id]))


async def judge(call: Call, body: Attempt) -> VerdictDict:
    """Whether a line from a position is about as good as the best."""
    return await _coached(call, lambda: verdict(body.position, body.moves))


async def _coached(call: Call, work: Callable[[], T]) -> T:
    await asyncio.wrap_future(loader.when_ready())  # The search that found a mistake has to judge it too.
    try:
        return await call.coach.quick.run(work, call.account)
    except SkipBoError as error:
        raise invalid(error) from None


def _recent(store: Transaction, caller: Caller) -> tuple[history.Page, set[str]]:
    person = people.current(store, caller)
    return history.page(store, person or "", RECENT), set(people.profile(store, person)["practised"])


def _reviewed(page: history.Page) -> Iterator[tuple[Record, StoredFigures, bool]]:
    """The rounds that count, each with the person's figures and whether they had help."""
    for past in page.rounds:
        if past.counted and past.record and (own := own_figures(past)):
            yield past.record, own, past.seats[past.own].helped


def _faults(page: history.Page) -> Iterator[tuple[str, Record, FaultDict]]:
    """Each with an id that is the same on every server."""
    for record, own, _ in _reviewed(page):
        name = round_id(record)
        yield from ((f"{name}-{fault['at']}", record, fault) for fault in own["faults"])
