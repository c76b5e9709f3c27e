"""The routes of one table."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute

from skipbo._server import bodies
from skipbo._server.limits import client_of
from skipbo._server.site import Code, Deal, StateAnswer, Token, site_of, token_of
from skipbo._tables.commands import absence, lobby, play
from skipbo._tables.commands.actor import seat_of
from skipbo._tables.model.state import Credentials, Log, log_of


class TableRoute(APIRoute):
    """For every route with a table's code in its address: wrong codes count as guesses."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        takes_token = any(needed.name == "token" for needed in self.dependant.dependencies)

        async def counting_guesses(request: Request) -> Response:
            with_token = takes_token and token_of(request) is not None
            with site_of(request).limits.finding_table(client_of(request.scope), with_token=with_token):
                return await handle(request)

        return counting_guesses


router = APIRouter(prefix="/api/tables/{code}", route_class=TableRoute)


@router.post("/moves", response_model=StateAnswer)
async def move(request: Request, code: Code, token: Token, body: bodies.Play) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.act(code, token, play.move, body.version, body.move))


@router.get("", response_model=StateAnswer)
async def state(request: Request, code: Code, token: Token) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.state(code, token))


@router.patch("", response_model=StateAnswer)
async def edit(request: Request, code: Code, token: Token, body: bodies.Edit) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.act(code, token, lobby.edit, body.model_dump(exclude_unset=True)))


@router.post("/join")
async def join(request: Request, code: Code, body: bodies.Join) -> Credentials:
    return await site_of(request).tables.join(code, body.name, body.player, guest=body.guest)


@router.post("/start", response_model=StateAnswer)
async def start(request: Request, code: Code, token: Token, body: bodies.Start | None = None) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.act(code, token, lobby.start, body.starter if body else None))


@router.post("/undo", response_model=StateAnswer)
async def undo(request: Request, code: Code, token: Token, body: bodies.Undo) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.act(code, token, play.undo, body.version, turn=body.turn))


@router.post("/next", response_model=StateAnswer)
async def next_round(request: Request, code: Code, token: Token, body: bodies.Next | None = None) -> Response:
    site, body = site_of(request), body or bodies.Next()
    return site.answer(await site.tables.act(code, token, play.ready, body.deal, now=body.now))


@router.post("/lobby", response_model=StateAnswer)
async def back_to_lobby(request: Request, code: Code, token: Token) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.act(code, token, lobby.reopen))


@router.post("/chat", response_model=StateAnswer)
async def chat(request: Request, code: Code, token: Token, body: bodies.Chat) -> Response:
    site = site_of(request)
    table = await site.tables.table(code)
    site.limits.chat.spend(table.code + table.setup.seat(seat_of(table, token)).id)
    return site.answer(await site.tables.act(code, token, play.say, body.text, body.reaction, body.key))


@router.post("/leave", response_model=StateAnswer)
async def leave(request: Request, code: Code, token: Token) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.act(code, token, absence.leave))


@router.post("/seats/{seat}/stand-in", response_model=StateAnswer)
async def stand_in(request: Request, code: Code, seat: int, token: Token, body: bodies.StandIn) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.act(code, token, absence.stand_in, seat, on=body.on))


@router.post("/seats/{seat}/token")
async def give_seat_back(request: Request, code: Code, seat: int, token: Token) -> Credentials:
    return await site_of(request).tables.replace_token(code, token, seat)


@router.post("/seats/{seat}/claim")
async def claim_seat(request: Request, code: Code, seat: int, body: bodies.Claim) -> Credentials:
    site = site_of(request)
    site.limits.chat.spend(client_of(request.scope))
    return await site.tables.claim(code, seat, body.player)


@router.patch("/seats/{seat}/claim", response_model=StateAnswer)
async def answer_claim(
    request: Request, code: Code, seat: int, token: Token, body: bodies.ClaimAnswer
) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.answer_claim(code, token, seat, grant=body.grant))


@router.get("/log", response_model=Log)
async def log(request: Request, code: Code, token: Token) -> Response:
    table = await site_of(request).tables.table(code)
    if token is not None:
        seat_of(table, token)
    return JSONResponse(log_of(table))


@router.get("/records/{deal}", response_model=dict[str, Any])
async def record(request: Request, code: Code, deal: Deal) -> Response:
    tables = site_of(request).tables
    code = (await tables.open(code)).table.code
    download = {"Content-Disposition": f'attachment; filename="skipbo-{code}-{deal}.json"'}
    return JSONResponse(await tables.record(code, deal), headers=download)
