"""Refusals over HTTP."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from skipbo._app.app import refusal
from skipbo._app.call import JSON
from skipbo._tables.errors import TableError, not_found


class HttpError(TableError):
    """A refusal that is about HTTP rather than the game."""

    def __init__(self, status: int, code: str, message: str, **params: object) -> None:
        super().__init__(code, message, **params)
        self.status = status


def refuse(error: TableError, headers: Mapping[str, str] | None = None) -> Response:
    headers = dict(headers or {})
    if error.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if error.status in (429, 503):
        headers["Retry-After"] = str(error.params.get("retry_after", 1))
    return Response(refusal(error), error.status, headers, JSON)


async def on_error(_: Request, error: Exception) -> Response:
    match error:
        case TableError():
            return refuse(error)
        case HTTPException(status_code=405):
            message = "This address does not take that method."
            return refuse(HttpError(405, "method_not_allowed", message), error.headers)
        case HTTPException():
            return refuse(not_found())
    return refuse(HttpError(500, "server_error", "Something went wrong on the server. Its log says what."))
