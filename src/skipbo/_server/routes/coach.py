"""Hints, the tutor, replays, reviews, practice and puzzles. docs/coach-api.md describes them."""

import datetime
import json
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from skipbo._app.coaching import check_length, search_ready
from skipbo._app.work_queue import Client
from skipbo._coach.puzzle import puzzle
from skipbo._coach.replay import replay
from skipbo._coach.shapes import (
    Difficulty,
    PracticeDict,
    PuzzleDict,
    ReplayDict,
    ReviewDict,
    TableHintDict,
    TutorDict,
)
from skipbo._engine.errors import RecordError, SkipBoError
from skipbo._engine.game import Game
from skipbo._engine.record_file import game_from_bytes
from skipbo._engine.record_notes import resigned_seats, stand_in_moves
from skipbo._server import bodies
from skipbo._server.routes.table import TableRoute
from skipbo._server.site import SEATED, Code, Deal, Paying, site_of, token_of
from skipbo._tables.errors import invalid
from skipbo._threads import Steps

router = APIRouter(prefix="/api")
table_router = APIRouter(prefix="/api/tables/{code}", route_class=TableRoute)

PRACTICE_MOVES = 500

_ENCODER = json.JSONEncoder(separators=(",", ":"))
_TAKES_A_RECORD = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}
}


class Practice(bodies.Body):
    position: dict[str, Any]
    moves: list[str] = Field([], max_length=PRACTICE_MOVES)
    reply: bool = False
    hint: bool = False


@table_router.post("/hint", openapi_extra=SEATED)
async def hint(request: Request, client: Paying, code: Code) -> TableHintDict:
    return await site_of(request).coaching.hint(code, token_of(request), client)


@table_router.post("/tutor", openapi_extra=SEATED)
async def tutor(request: Request, client: Paying, code: Code, body: bodies.Play) -> TutorDict:
    return {
        "mistake": await site_of(request).coaching.tutor(
            code, token_of(request), body.version, body.move, client
        )
    }


@table_router.get("/replays/{deal}", response_model=ReplayDict)
async def replay_round(request: Request, client: Paying, code: Code, deal: Deal) -> Response:
    site = site_of(request)
    await site.tables.open(code)
    return await _replayed(request, client, await site.coaching.finished_round(code, deal))


@table_router.get("/reviews/{deal}", response_model=ReviewDict)
async def review_round(request: Request, client: Paying, code: Code, deal: Deal) -> Response:
    site = site_of(request)
    await site.tables.open(code)
    return Response(await site.coaching.review(code, deal, client), media_type="application/json")


@router.post("/replay", response_model=ReplayDict, openapi_extra=_TAKES_A_RECORD)
async def replay_record(request: Request, client: Paying) -> Response:
    data = await request.body()
    return await _replayed(request, client, lambda: _round_in(data)[0])


@router.post("/review", response_model=ReviewDict, openapi_extra=_TAKES_A_RECORD)
async def review_record(request: Request, client: Paying) -> Response:
    data = await request.body()
    coaching = site_of(request).coaching
    game, by_stand_in, resigned = await coaching.slow.run(lambda: _round_in(data), client)
    await search_ready()

    def work() -> Steps[Response]:
        from skipbo._coach.review import review_in_steps

        return _large_answer((yield from review_in_steps(game, None, by_stand_in, resigned)))

    return await coaching.run_steps(work, client)


@router.post("/practice")
async def practice(request: Request, client: Paying, body: Practice) -> PracticeDict:

    def work() -> PracticeDict:
        from skipbo._coach.practice import practise

        try:
            return practise(body.position, body.moves, reply=body.reply, with_hint=body.hint)
        except SkipBoError as error:
            raise invalid(error) from None

    return await site_of(request).coaching.quick.run(work, client)


@router.get("/puzzles/{date}/{difficulty}")
async def daily_puzzle(
    request: Request, client: Paying, date: datetime.date, difficulty: Difficulty
) -> PuzzleDict:
    return await site_of(request).coaching.slow.run(lambda: puzzle(date, difficulty), client)


async def _replayed(request: Request, client: Client, play_back: Callable[[], Game]) -> Response:
    return await site_of(request).coaching.slow.run(lambda: _large_answer(replay(play_back())), client)


def _round_in(data: bytes) -> tuple[Game, frozenset[int], list[int]]:
    """A record's game, the moves that stand-ins made, and who resigned."""
    try:
        game = game_from_bytes(data)
        record = json.loads(data)
        notes = stand_in_moves(record), resigned_seats(record, game.rules.players)
    except RecordError as error:
        raise invalid(error) from None
    check_length(game.record())
    return game, *notes


def _large_answer(answer: ReplayDict | ReviewDict) -> Response:
    """A replay can run to megabytes. Python's own encoder, unlike a compiled one, lets other threads run."""
    return Response("".join(_ENCODER.iterencode(answer)), media_type="application/json")
