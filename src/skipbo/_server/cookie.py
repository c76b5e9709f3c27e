"""A copy of a device's secrets in a cookie, which outlasts the storage that Safari drops after seven days.

The cookie opens nothing by itself. Only this site's pages can read or replace it, since a request from
another site cannot carry `X-Player`. It is for the page alone, and no part of the API that is offered.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from skipbo._app.reading import read_body, read_parameter
from skipbo._app.requests import Secrets

_LIFETIME = 400 * 24 * 3600  # the longest that browsers allow


class Copy(Secrets):
    push: bool = False  # whether notifications are on


async def read_cookie(request: Request) -> Response:
    read_parameter("X-Player", request.headers.get("x-player"))
    try:
        copy = Copy.model_validate_json(urlsafe_b64decode(request.cookies[_name(request)] + "=="))
    except (KeyError, ValueError):
        return JSONResponse(None)
    return JSONResponse(copy.model_dump())


async def write_cookie(request: Request) -> Response:
    read_parameter("X-Player", request.headers.get("x-player"))
    copy, response = read_body(Copy, await request.body()), Response(status_code=204)
    response.set_cookie(
        _name(request),
        urlsafe_b64encode(copy.model_dump_json().encode()).decode().rstrip("="),
        max_age=_LIFETIME,
        path=None,  # The browser then sends it only to this folder, under whatever sub-path.
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return response


ROUTES = [
    Route("/api/device/cookie", read_cookie),
    Route("/api/device/cookie", write_cookie, methods=["PUT"]),
]


def _name(request: Request) -> str:
    """Unlike storage, cookies are shared by all of a host's ports."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"skipbo{port if port.isascii() and port.isdigit() else ''}"
