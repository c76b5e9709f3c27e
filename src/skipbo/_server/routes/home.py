"""What a client asks before it is at a table."""

import io

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from skipbo import __version__
from skipbo._bots.levels import BOT_NAMES
from skipbo._engine.layout import MAX_PLAYERS
from skipbo._engine.presets import OptionDict, describe_options
from skipbo._engine.rules import PRESET_NAMES, Rules, RulesDict
from skipbo._people.names import NAME_LIMIT
from skipbo._server import bodies
from skipbo._server.limits import QR_COST, client_of
from skipbo._server.network import invitation_address
from skipbo._server.site import SECURITY_SCHEMES, Calling, Code, PersonId, site_of
from skipbo._tables.commands.lobby import NewTable
from skipbo._tables.commands.text import CHAT_LIMIT
from skipbo._tables.model.entries import REACTIONS
from skipbo._tables.model.keys import Caller
from skipbo._tables.model.state import Credentials, KeptGame, UnfinishedGame
from skipbo._threads import Pool

_thread = Pool("home")
router = APIRouter(prefix="/api")

_PRESETS = {
    name: {
        str(players): Rules.preset(name, players=players).to_dict() for players in range(2, MAX_PLAYERS + 1)
    }
    for name in PRESET_NAMES
}


class Info(BaseModel):
    build: str
    release: str
    presets: dict[str, dict[str, RulesDict]]
    options: list[OptionDict]
    bots: tuple[str, ...]
    reactions: tuple[str, ...]
    limits: dict[str, int]
    address: str | None
    loopback_only: bool


class Games(BaseModel):
    games: list[UnfinishedGame]
    kept: list[KeptGame]


@router.post("/tables", status_code=201)
async def create(request: Request, body: bodies.Create, person: PersonId = None) -> Credentials:
    site = site_of(request)
    site.limits.tables.spend(client_of(request.scope))
    bots = {int(seat): level for seat, level in body.bots.items()}
    wish = {**dict(body), "bots": bots}
    key = wish.pop("player")
    return await site.tables.create(NewTable(**wish), Caller(key, person) if key else None)


@router.get("/games")
async def games(request: Request, caller: Calling) -> Games:
    found = await site_of(request).tables.games(caller)
    return Games(games=found.games, kept=found.kept)


@router.delete("/games/{code}", status_code=204)
async def unlist(request: Request, code: Code, caller: Calling) -> None:
    await site_of(request).tables.unlist(code, caller)


@router.get("/info")
async def info(request: Request) -> Info:
    site = site_of(request)
    return Info(
        build=site.assets.build,
        release=__version__,
        presets=_PRESETS,
        options=describe_options(),
        bots=BOT_NAMES,
        reactions=REACTIONS,
        limits={"name": NAME_LIMIT, "chat": CHAT_LIMIT},
        address=invitation_address(site.settings, request.url.hostname or "", client_of(request.scope)),
        loopback_only=site.settings.on_loopback and not site.settings.names,
    )


@router.get("/openapi.json", include_in_schema=False)
async def description(request: Request) -> Response:
    """Making it takes a third of a second, the first time."""
    shapes = await _thread.run(request.app.openapi)
    shapes["components"]["securitySchemes"] = SECURITY_SCHEMES
    return JSONResponse(shapes)


@router.post("/qr", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
async def qr_code(request: Request, body: bodies.Qr) -> Response:
    site_of(request).limits.requests.spend(client_of(request.scope), QR_COST)
    return Response(await _thread.run(lambda: _qr_svg(body.text)), media_type="image/svg+xml")


def _qr_svg(text: str) -> bytes:
    svg = io.BytesIO()
    segno.make_qr(text, error="m").save(svg, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return svg.getvalue()
