"""Hints, the tutor, replays, reviews, practice and puzzles. docs/coach-api.md describes them."""

import datetime
import gzip
import json
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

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
from skipbo._coach.stand_ins import stand_in_moves
from skipbo._engine.errors import RecordError, SkipBoError
from skipbo._engine.game import Game
from skipbo._engine.record_file import game_from_bytes
from skipbo._server import bodies
from skipbo._server.limits import client_of
from skipbo._server.routes.table import TableRoute
from skipbo._server.site import Code, Deal, Token, site_of
from skipbo._tables.coaching import check_length, search_ready
from skipbo._tables.errors import invalid

router = APIRouter(prefix="/api")
table_router = APIRouter(prefix="/api/tables/{code}", route_class=TableRoute)

PRACTICE_MOVES = 500

# Roughly the milliseconds that each takes.
_HINT_COST = 10
_PUZZLE_COST = 300
_REPLAY_COST_PER_MOVE = 0.2
_REVIEW_COST = 100
_REVIEW_COST_PER_MOVE = 1
LEAST_BYTES_PER_MOVE = len('"end",')

_TAKES_A_RECORD = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}
}


class Practice(bodies.Body):
    position: dict[str, Any]
    moves: list[str] = Field([], max_length=PRACTICE_MOVES)
    reply: bool = False
    hint: bool = False


@table_router.post("/hint")
async def hint(request: Request, code: Code, token: Token) -> TableHintDict:
    pay(request, _HINT_COST)
    return await site_of(request).coaching.hint(code, token)


@table_router.post("/tutor")
async def tutor(request: Request, code: Code, token: Token, body: bodies.Play) -> TutorDict:
    pay(request, _HINT_COST)
    return {"mistake": await site_of(request).coaching.tutor(code, token, body.version, body.move)}


@table_router.get("/replays/{deal}", response_model=ReplayDict)
async def replay_round(request: Request, code: Code, deal: Deal) -> Response:
    site = site_of(request)
    await site.tables.open(code)
    moves, play_back = await site.coaching.finished_round(code, deal)
    return await _replayed(request, moves, play_back)


@table_router.get("/reviews/{deal}", response_model=ReviewDict)
async def review_round(request: Request, code: Code, deal: Deal) -> Response:
    site = site_of(request)
    await site.tables.open(code)
    text = await site.coaching.review(code, deal, lambda moves: pay_for_review(request, moves))
    return Response(text, media_type="application/json")


@router.post("/replay", response_model=ReplayDict, openapi_extra=_TAKES_A_RECORD)
async def replay_record(request: Request) -> Response:
    data = await request.body()
    return await _replayed(request, len(data) // LEAST_BYTES_PER_MOVE, lambda: _round_in(data)[0])


@router.post("/review", response_model=ReviewDict, openapi_extra=_TAKES_A_RECORD)
async def review_record(request: Request) -> Response:
    data = await request.body()
    pay_for_review(request, len(data) // LEAST_BYTES_PER_MOVE)
    queue = site_of(request).coaching.slow
    game, by_stand_in = await queue.run(lambda: _round_in(data))
    await search_ready()

    def work() -> Response:
        from skipbo._coach.review import review

        return _large_answer(request, review(game, by_stand_in=by_stand_in))

    return await queue.run(work)


@router.post("/practice")
async def practice(request: Request, body: Practice) -> PracticeDict:
    pay_for_replay(request, len(body.moves))

    def work() -> PracticeDict:
        from skipbo._coach.practice import practise

        try:
            return practise(body.position, body.moves, reply=body.reply, with_hint=body.hint)
        except SkipBoError as error:
            raise invalid(error) from None

    return await site_of(request).coaching.quick.run(work)


@router.get("/puzzles/{date}/{difficulty}")
async def daily_puzzle(request: Request, date: datetime.date, difficulty: Difficulty) -> PuzzleDict:
    pay(request, _PUZZLE_COST)
    return await site_of(request).coaching.slow.run(lambda: puzzle(date, difficulty))


def pay(request: Request, cost: float) -> None:
    site_of(request).limits.coach.spend(client_of(request.scope), round(cost))


def pay_for_review(request: Request, moves: int) -> None:
    pay(request, _REVIEW_COST + moves * _REVIEW_COST_PER_MOVE)


def pay_for_replay(request: Request, moves: int) -> None:
    pay(request, _HINT_COST + moves * _REPLAY_COST_PER_MOVE)


async def _replayed(request: Request, moves: int, play_back: Callable[[], Game]) -> Response:
    pay_for_replay(request, moves)
    return await site_of(request).coaching.slow.run(lambda: _large_answer(request, replay(play_back())))


def _round_in(data: bytes) -> tuple[Game, frozenset[int]]:
    """A record's game, and the moves that stand-ins made."""
    try:
        game = game_from_bytes(data)
        by_stand_in = stand_in_moves(json.loads(data))
    except RecordError as error:
        raise invalid(error) from None
    check_length(game.record())
    return game, by_stand_in


def _large_answer(request: Request, answer: ReplayDict | ReviewDict) -> Response:
    """Written and compressed in the caller's thread, since a replay can run to megabytes."""
    body, headers = json.dumps(answer, separators=(",", ":")).encode(), {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, 5), "gzip"
    return Response(body, headers=headers, media_type="application/json")
