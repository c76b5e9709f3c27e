"""Takes a well-formed move straight to its route's function.

Nearly all requests are moves, and FastAPI's routing and injection are a quarter of the cost of one.
"""

import re

from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from skipbo._server import bodies
from skipbo._server.errors import refuse
from skipbo._server.limits import client_of
from skipbo._server.routes.table import move
from skipbo._server.site import site_of, token_of
from skipbo._tables.errors import TableError

_MOVES = re.compile(r"/api/tables/([^/]+)/moves")


class MoveShortcut:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = _MOVES.fullmatch(scope["path"]) if scope.get("method") == "POST" else None
        body = _well_formed(scope) if address else None
        if address is None or body is None:
            await self._app(scope, receive, send)
            return
        scope["endpoint"] = move  # as the router would, for the metrics
        request = Request(scope)
        token = token_of(request)
        try:
            with site_of(request).limits.finding_table(client_of(scope), with_token=token is not None):
                answer = await move(request, address[1], token, body)
        except TableError as error:
            answer = refuse(error)
        await answer(scope, receive, send)


def _well_formed(scope: Scope) -> bodies.Play | None:
    if (b"content-type", b"application/json") not in scope["headers"]:
        return None
    try:
        return bodies.Play.model_validate_json(scope["body"])
    except ValidationError:
        return None
