"""A route for each of the application's operations."""

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from skipbo._app.app import App
from skipbo._app.call import JSON, StateAnswer
from skipbo._app.hosting import Client
from skipbo._app.operations import Operation
from skipbo._server.limits import address_of
from skipbo._tables.errors import bad_request


def compressed(level: int) -> list[Middleware]:
    return [Middleware(GZipMiddleware, minimum_size=150, compresslevel=level)]


def route_for(operation: Operation, app: App) -> Route:
    async def endpoint(request: Request) -> Response:
        body, client = await request.body(), client_of(request)
        # Another site's page can send none of these three without the browser asking first.
        is_vouched_for = client.token or client.key or _is_json(request)
        if body and operation.request not in (None, bytes) and not is_vouched_for:
            raise bad_request("body", f"Send JSON, with Content-Type: {JSON}")
        query = {name: request.query_params[name] for name in operation.query if name in request.query_params}
        answer = await app.call(operation.name, client, body, **query, **request.path_params)
        if not operation.answer:
            return Response(status_code=operation.status)
        saved = (
            {"Content-Disposition": f'attachment; filename="{answer.file_name}"'} if answer.file_name else {}
        )
        kind = Response if isinstance(answer.text, str) else StreamingResponse
        return kind(answer.text, operation.status, saved, answer.media_type)

    endpoint.__name__ = operation.name  # for the metrics
    middleware = [] if operation.answer is StateAnswer else compressed(6)  # States are many, and small.
    return Route(operation.path, endpoint, methods=[operation.method], middleware=middleware)


def client_of(connection: HTTPConnection) -> Client:
    headers = dict(connection.headers.items())
    token = headers.get("authorization")
    if token is not None:  # A malformed header counts as a wrong token, and never as a watcher's request.
        scheme, _, token = token.partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
    device = headers.get("x-player"), headers.get("x-person")
    return Client(
        token, *device, address_of(connection.scope), headers.get("user-agent", ""), headers.get("host", "")
    )


def _is_json(request: Request) -> bool:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    return media_type == JSON or (media_type.startswith("application/") and media_type.endswith("+json"))
