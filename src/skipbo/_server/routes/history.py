"""One person's games and profile. docs/people-api.md describes them."""

import datetime
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from typing import Annotated, Literal, TypeVar, cast

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from skipbo._app.history import CURSOR, History, HistoryAnswer, HistoryExport
from skipbo._app.importing import ExportedGame
from skipbo._app.people import People
from skipbo._app.work_queue import Client
from skipbo._people.profiles import PUZZLE_DAYS, SAVED_RULES, Changes, Profile
from skipbo._server import bodies
from skipbo._server.site import Calling, Paying, site_of
from skipbo._tables.errors import DamagedError, InvalidError, MissingError
from skipbo._tables.model.keys import Caller

router = APIRouter(prefix="/api/history")

T = TypeVar("T")

REVIEWS_PER_REQUEST = 5

_Day = Annotated[str, AfterValidator(lambda day: datetime.date.fromisoformat(day).isoformat())]
_Text = Annotated[str, Field(max_length=4000)]
_Mark = Literal["easy", "medium", "hard", "easy_shown", "medium_shown", "hard_shown"]


class Merge(bodies.Body):
    player: bodies.Player


class ProfileChanges(bodies.Body):
    name: str | None = None
    setup: _Text | None = None
    lesson: _Text | None = None
    rules: dict[Annotated[str, Field(max_length=60)], _Text | None] = Field({}, max_length=SAVED_RULES)
    puzzles: dict[_Day, list[_Mark]] = Field({}, max_length=PUZZLE_DAYS)


class ReviewProgress(TypedDict):
    unreviewed: int


class ImportAnswer(TypedDict):
    added: bool


@router.get("")
async def history(
    request: Request,
    client: Paying,
    caller: Calling,
    before: Annotated[str | None, Query(pattern=CURSOR)] = None,
) -> HistoryAnswer:
    return await _timed(client, _history_of(request, caller).overview(before))


@router.post("/reviews")
async def review_history(request: Request, client: Paying, caller: Calling) -> ReviewProgress:
    waiting = await _timed(client, _history_of(request, caller).unreviewed())
    coaching, reviewed = site_of(request).coaching, 0
    while waiting and reviewed < REVIEWS_PER_REQUEST:
        past = waiting.pop(0)
        with suppress(DamagedError, InvalidError, MissingError):  # It must not hold up the older rounds.
            await coaching.review(past.code, past.deal, client)
            reviewed += 1
    return {"unreviewed": len(waiting)}


@router.post("/merge", status_code=204)
async def merge_history(request: Request, client: Paying, caller: Calling, body: Merge) -> None:
    await _timed(client, People(site_of(request).tables, caller).link_key(body.player))


@router.post("/profile")
async def update_profile(request: Request, client: Paying, caller: Calling, body: ProfileChanges) -> Profile:
    changes = cast(Changes, body.model_dump())
    return await _timed(client, People(site_of(request).tables, caller).update_profile(changes))


@router.post("/games")
async def import_game(request: Request, client: Paying, caller: Calling, body: ExportedGame) -> ImportAnswer:
    site = site_of(request)
    return {"added": await History(site.tables, caller).add(body, site.coaching.slow, client)}


@router.get("/export", response_model=HistoryExport)
async def export_history(request: Request, client: Paying, caller: Calling) -> Response:
    pieces = _history_of(request, caller).export()
    first = await _timed(client, anext(pieces))  # now, while a failure can still be answered with an error

    async def all_pieces() -> AsyncIterator[str]:
        yield first
        while piece := await _timed(client, anext(pieces, "")):
            yield piece

    download = {"Content-Disposition": 'attachment; filename="skipbo-history.json"'}
    return StreamingResponse(all_pieces(), headers=download, media_type="application/json")


@router.delete("", status_code=204)
async def delete_history(request: Request, client: Paying, caller: Calling) -> None:
    await _timed(client, _history_of(request, caller).delete())


def _history_of(request: Request, caller: Caller) -> History:
    return History(site_of(request).tables, caller)


async def _timed(client: Client, work: Awaitable[T]) -> T:
    began = time.perf_counter()
    try:
        return await work
    finally:
        client.charge(time.perf_counter() - began)
