"""Answers a well-formed move at once. Nearly all requests are moves, and routing is a fifth of one."""

import re

from pydantic import ValidationError
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skipbo._server import bodies
from skipbo._server.errors import refuse
from skipbo._server.limits import client_of
from skipbo._server.routes.table import move
from skipbo._server.site import site_of, token_of
from skipbo._tables.errors import TableError

_MOVES = re.compile(r"/api/tables/([^/]+)/moves")


class MoveShortcut:
    """It stands behind the guard, which hands on a whole body in one message."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (path := scope.get("method") == "POST" and _MOVES.fullmatch(scope["path"])):
            return await self._app(scope, receive, send)
        message = await receive()
        try:
            body = bodies.Play.model_validate_json(message["body"])
        except ValidationError:

            async def receive_again() -> Message:
                return message

            return await self._app(scope, receive_again, send)  # The route says what is wrong.
        request, scope["endpoint"] = HTTPConnection(scope), move
        try:
            with_token = token_of(request) is not None
            with site_of(request).limits.finding_table(client_of(scope), with_token=with_token):
                answer = await move(request, path[1], body)
        except TableError as error:
            answer = refuse(error)
        return await answer(scope, receive, send)
