"""The games of one player key. docs/coach-api.md describes them."""

import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from typing_extensions import TypedDict

from skipbo._server import bodies
from skipbo._server.site import Paying, PlayerKey, site_of
from skipbo._tables.errors import DamagedError, InvalidError, MissingError
from skipbo._tables.services.history import CURSOR, History, HistoryAnswer, HistoryExport
from skipbo._tables.services.importing import ExportedGame
from skipbo._tables.services.work_queue import Client
from skipbo._tables.store.players import PUZZLE_DAYS, Profile

router = APIRouter(prefix="/api/history")

T = TypeVar("T")

REVIEWS_PER_REQUEST = 5

_Day = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$")]
_Mark = Literal["easy", "medium", "hard", "easy_shown", "medium_shown", "hard_shown"]


class Merge(bodies.Body):
    player: bodies.Player


class ProfileChanges(bodies.Body):
    name: Annotated[str, Field(max_length=200)] | None = None
    setup: Annotated[str, Field(max_length=4000)] | None = None
    puzzles: dict[_Day, list[_Mark]] = Field({}, max_length=PUZZLE_DAYS)


class ReviewProgress(TypedDict):
    unreviewed: int


class ImportAnswer(TypedDict):
    added: bool


@router.get("")
async def history(
    request: Request,
    client: Paying,
    player: PlayerKey,
    before: Annotated[str | None, Query(pattern=CURSOR)] = None,
) -> HistoryAnswer:
    return await _timed(client, _history_of(request, player).overview(before))


@router.post("/reviews")
async def review_history(request: Request, client: Paying, player: PlayerKey) -> ReviewProgress:
    waiting = await _timed(client, _history_of(request, player).unreviewed())
    coaching, reviewed = site_of(request).coaching, 0
    while waiting and reviewed < REVIEWS_PER_REQUEST:
        past = waiting.pop(0)
        with suppress(DamagedError, InvalidError, MissingError):  # It must not hold up the older rounds.
            await coaching.review(past.code, past.deal, client)
            reviewed += 1
    return {"unreviewed": len(waiting)}


@router.post("/merge", status_code=204)
async def merge_history(request: Request, client: Paying, player: PlayerKey, body: Merge) -> None:
    await _timed(client, _history_of(request, player).merge(body.player))


@router.post("/profile")
async def update_profile(
    request: Request, client: Paying, player: PlayerKey, body: ProfileChanges
) -> Profile:
    puzzles = {day: list[str](marks) for day, marks in body.puzzles.items()}
    changes: Profile = {"name": body.name, "setup": body.setup, "puzzles": puzzles}
    return await _timed(client, _history_of(request, player).update_profile(changes))


@router.post("/games")
async def import_game(
    request: Request, client: Paying, player: PlayerKey, body: ExportedGame
) -> ImportAnswer:
    site = site_of(request)
    return {"added": await History(site.tables, player).add(body, site.coaching.slow, client)}


@router.get("/export", response_model=HistoryExport)
async def export_history(request: Request, client: Paying, player: PlayerKey) -> Response:
    pieces = _history_of(request, player).export()
    first = await _timed(client, anext(pieces))  # now, while a failure can still be answered with an error

    async def all_pieces() -> AsyncIterator[str]:
        yield first
        while piece := await _timed(client, anext(pieces, "")):
            yield piece

    download = {"Content-Disposition": 'attachment; filename="skipbo-history.json"'}
    return StreamingResponse(all_pieces(), headers=download, media_type="application/json")


@router.delete("", status_code=204)
async def delete_history(request: Request, client: Paying, player: PlayerKey) -> None:
    await _timed(client, _history_of(request, player).delete())


def _history_of(request: Request, player: str) -> History:
    return History(site_of(request).tables, player)


async def _timed(client: Client, work: Awaitable[T]) -> T:
    began = time.perf_counter()
    try:
        return await work
    finally:
        client.charge(time.perf_counter() - began)
