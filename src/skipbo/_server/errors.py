"""Every refusal as the same JSON: a stable code, a sentence and parameters."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from skipbo._tables import errors
from skipbo._tables.errors import InvalidError, MissingError, TableError


class Refusal(BaseModel):
    code: str
    message: str
    params: dict[str, Any]


class RequestError(TableError):
    """A refusal that is about HTTP rather than a table."""

    def __init__(self, status: int, code: str, message: str, **params: object) -> None:
        super().__init__(code, message, **params)
        self.status = status


_STATUS: dict[type[TableError], int] = {
    errors.TokenError: 401,
    errors.NotAllowedError: 403,
    errors.MissingError: 404,
    errors.ConflictError: 409,
    errors.InvalidError: 422,
    errors.BusyError: 429,
    errors.DamagedError: 500,
    errors.UnavailableError: 503,
}
RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal} for status in sorted({400, 413, 429, *_STATUS.values()})
}


def status_of(error: TableError) -> int:
    return error.status if isinstance(error, RequestError) else _STATUS[type(error)]


def refuse(error: TableError, headers: Mapping[str, str] | None = None) -> Response:
    status, headers = status_of(error), dict(headers or {})
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        headers["Retry-After"] = str(error.params.get("retry_after", 1))
    body = json.dumps({"code": error.code, "message": str(error), "params": error.params})
    return Response(body, status, headers, "application/json")


def bad_request(field: str, problem: str) -> InvalidError:
    return InvalidError("bad_request", f"{field}: {problem}.", field=field)


def not_found() -> MissingError:
    return MissingError("not_found", "There is nothing at this address.")


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(TableError)
    async def refused(_: Request, error: TableError) -> Response:
        return refuse(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        # Names the field but never repeats its value, which may be a secret.
        first = error.errors()[0]
        if first["type"] == "json_invalid" or isinstance(first.get("input"), bytes):
            return refuse(bad_request("body", "Send JSON, with Content-Type: application/json"))
        where, *path = first["loc"]
        return refuse(bad_request(".".join(map(str, path))[:60] or where, first["msg"]))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> Response:
        if error.status_code == 405:
            message = "This address does not take that method."
            return refuse(RequestError(405, "method_not_allowed", message), error.headers)
        return refuse(not_found() if error.status_code == 404 else bad_request("body", "Send JSON in UTF-8"))

    @app.exception_handler(Exception)
    async def failed(_: Request, error: Exception) -> Response:
        return refuse(
            RequestError(500, "server_error", "Something went wrong on the server. Its log says what.")
        )
