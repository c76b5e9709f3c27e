"""The ways into a table's seats."""

from fastapi import APIRouter, Request, Response

from skipbo._server import bodies
from skipbo._server.limits import client_of
from skipbo._server.routes.table import TableRoute
from skipbo._server.site import SEATED, Calling, Code, PersonId, StateAnswer, site_of, token_of
from skipbo._tables.model.keys import Caller
from skipbo._tables.model.state import Credentials, HeldSeats

router = APIRouter(prefix="/api/tables/{code}", route_class=TableRoute)


@router.post("/join")
async def join(request: Request, code: Code, body: bodies.Join, person: PersonId = None) -> Credentials:
    seating = await site_of(request).tables.seating(code)
    return await seating.join(
        body.name, Caller(body.player, person) if body.player else None, guest=body.guest
    )


@router.post("/seats", openapi_extra=SEATED)
async def held_seats(request: Request, code: Code, caller: Calling, body: bodies.Tokens) -> HeldSeats:
    """Like any request with a token, it is served past the limit on wrong codes, if it opens a seat."""
    site = site_of(request)
    held = await (await site.tables.seating(code)).held(caller, body.tokens)
    if not held["seats"]:
        site.limits.guesses.check(client_of(request.scope))
    return held


@router.post("/seats/{seat}/token", openapi_extra=SEATED)
async def give_seat_back(request: Request, code: Code, seat: int) -> Credentials:
    return await (await site_of(request).tables.seating(code)).give(token_of(request), seat)


@router.post("/seats/{seat}/claim")
async def claim_seat(request: Request, code: Code, seat: int, body: bodies.Claim) -> Credentials:
    site = site_of(request)
    site.limits.chat.spend(client_of(request.scope))
    return await (await site.tables.seating(code)).claim(seat, Caller(body.player))


@router.patch("/seats/{seat}/claim", response_model=StateAnswer, openapi_extra=SEATED)
async def answer_claim(request: Request, code: Code, seat: int, body: bodies.ClaimAnswer) -> Response:
    site = site_of(request)
    return site.answer(
        await (await site.tables.seating(code)).answer(token_of(request), seat, grant=body.grant)
    )


@router.post("/take-back", response_model=StateAnswer, openapi_extra=SEATED)
async def take_seat_back(request: Request, code: Code) -> Response:
    site = site_of(request)
    return site.answer(await (await site.tables.seating(code)).take_back(token_of(request)))
