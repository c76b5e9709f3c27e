"""A copy of a device's secrets in a cookie, which outlasts the storage that Safari drops after seven days.

The cookie opens nothing by itself. Only this site's pages can read or replace it, since a request from
another site cannot carry `X-Player`. It is for the page alone, and no part of the API that is offered.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from skipbo._server import bodies
from skipbo._server.site import PlayerKey

router = APIRouter(prefix="/api/device", include_in_schema=False)

_LIFETIME = 400 * 24 * 3600  # the longest that browsers allow
_Word = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,40}$")]


class HeldSeat(bodies.Body):
    code: _Word
    id: _Word
    token: _Word


class Secrets(bodies.Body):
    player: _Word
    seats: Annotated[list[HeldSeat], Field(max_length=16)]  # those that the player key does not bring back


class Copy(Secrets):
    push: bool = False  # whether notifications are on


@router.get("/cookie")
async def read_cookie(request: Request, _: PlayerKey) -> Copy | None:
    try:
        return Copy.model_validate_json(urlsafe_b64decode(request.cookies[_name(request)] + "=="))
    except (KeyError, ValueError):
        return None


@router.put("/cookie", status_code=204)
async def write_cookie(request: Request, response: Response, _: PlayerKey, body: Copy) -> None:
    response.set_cookie(
        _name(request),
        urlsafe_b64encode(body.model_dump_json().encode()).decode().rstrip("="),
        max_age=_LIFETIME,
        path=None,  # The browser then sends it only to this folder, under whatever sub-path.
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )


def _name(request: Request) -> str:
    """Unlike storage, cookies are shared by all of a host's ports."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"skipbo{port if port.isascii() and port.isdigit() else ''}"
