"""The routes of one table."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Concatenate, ParamSpec

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.requests import HTTPConnection

from skipbo._people.standings import Standing
from skipbo._server import bodies
from skipbo._server.limits import client_of
from skipbo._server.site import SEATED, Code, Deal, StateAnswer, site_of, token_of
from skipbo._tables.commands import absence, lobby, play
from skipbo._tables.commands.actor import Actor
from skipbo._tables.model.entries import Entry
from skipbo._tables.model.state import Log, log_of
from skipbo._tables.model.table import Table

P = ParamSpec("P")
Handler = Callable[[Request], Coroutine[Any, Any, Response]]

_STATE: dict[str, Any] = {"response_model": StateAnswer, "openapi_extra": SEATED}


class Standings(BaseModel):
    people: list[Standing]


class TableRoute(APIRoute):
    """For every route with a table's code in its address: wrong codes count as guesses."""

    def get_route_handler(self) -> Handler:
        handle, takes_token = super().get_route_handler(), self.openapi_extra == SEATED

        async def counting_guesses(request: Request) -> Response:
            with_token = takes_token and token_of(request) is not None
            with site_of(request).limits.finding_table(client_of(request.scope), with_token=with_token):
                return await handle(request)

        return counting_guesses


router = APIRouter(prefix="/api/tables/{code}", route_class=TableRoute)


async def _act(
    request: HTTPConnection,
    code: str,
    command: Callable[Concatenate[Table, Actor, P], Entry | None],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.act(code, token_of(request), command, *args, **kwargs))


async def _count_as_chat(request: Request, code: str) -> None:
    site = site_of(request)
    table, seat = await site.tables.seat(code, token_of(request))
    site.limits.chat.spend(table.code + table.setup.seat(seat).id)


@router.post("/moves", **_STATE)
async def move(request: HTTPConnection, code: Code, body: bodies.Play) -> Response:
    return await _act(request, code, play.move, body.version, body.move)


@router.get("", **_STATE)
async def state(request: Request, code: Code) -> Response:
    site = site_of(request)
    return site.answer(await site.tables.state(code, token_of(request)))


@router.patch("", **_STATE)
async def edit(request: Request, code: Code, body: bodies.Edit) -> Response:
    return await _act(request, code, lobby.edit, body.model_dump(exclude_unset=True))


@router.post("/start", **_STATE)
async def start(request: Request, code: Code, body: bodies.Start | None = None) -> Response:
    return await _act(request, code, lobby.start, body.starter if body else None)


@router.post("/undo", **_STATE)
async def undo(request: Request, code: Code, body: bodies.Undo) -> Response:
    return await _act(request, code, play.undo, body.version, turn=body.turn)


@router.post("/stop", **_STATE)
async def stop(request: Request, code: Code, body: bodies.Stop | None = None) -> Response:
    return await _act(request, code, play.stop, body.deal if body else None)


@router.post("/resign", **_STATE)
async def resign(request: Request, code: Code, body: bodies.Resign | None = None) -> Response:
    return await _act(request, code, play.resign, body.deal if body else None)


@router.post("/seen", status_code=204, openapi_extra=SEATED)
async def seen(request: Request, code: Code) -> None:
    await site_of(request).tables.mark_seen(code, token_of(request))


@router.post("/next", **_STATE)
async def next_round(request: Request, code: Code, body: bodies.Next | None = None) -> Response:
    body = body or bodies.Next()
    return await _act(request, code, play.ready, body.deal, now=body.now)


@router.post("/lobby", **_STATE)
async def back_to_lobby(request: Request, code: Code) -> Response:
    return await _act(request, code, lobby.reopen)


@router.post("/chat", **_STATE)
async def chat(request: Request, code: Code, body: bodies.Chat) -> Response:
    await _count_as_chat(request, code)
    return await _act(request, code, play.say, body.text, body.reaction, body.key)


@router.post("/name", **_STATE)
async def rename(request: Request, code: Code, body: bodies.Rename) -> Response:
    await _count_as_chat(request, code)
    return await _act(request, code, lobby.rename, body.name)


@router.post("/leave", **_STATE)
async def leave(request: Request, code: Code) -> Response:
    return await _act(request, code, absence.leave)


@router.post("/seats/{seat}/stand-in", **_STATE)
async def stand_in(request: Request, code: Code, seat: int, body: bodies.StandIn) -> Response:
    return await _act(request, code, absence.stand_in, seat, on=body.on)


@router.get("/log", response_model=Log, openapi_extra=SEATED)
async def log(request: Request, code: Code) -> Response:
    tables, token = site_of(request).tables, token_of(request)
    table = await tables.table(code) if token is None else (await tables.seat(code, token))[0]
    return JSONResponse(log_of(table))


@router.get("/standings")
async def standings(
    request: Request, code: Code, since: Annotated[float, Query(allow_inf_nan=False)] = 0
) -> Standings:
    return Standings(people=await site_of(request).tables.standings(code, since))


@router.get("/records/{deal}", response_model=dict[str, Any])
async def record(request: Request, code: Code, deal: Deal) -> Response:
    tables = site_of(request).tables
    code = (await tables.open(code)).table.code
    download = {"Content-Disposition": f'attachment; filename="skipbo-{code}-{deal}.json"'}
    return JSONResponse(await tables.record(code, deal), headers=download)
