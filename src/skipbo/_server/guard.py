"""What every request passes first: the Host and Origin checks, the size and rate limits, and safe headers."""

import asyncio
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skipbo._server import limits
from skipbo._server.errors import RequestError, bad_request, refuse
from skipbo._server.limits import Limits, client_of
from skipbo._server.settings import Settings, is_loopback
from skipbo._tables.errors import TableError

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)
_FILE_HEADERS = [(b"x-content-type-options", b"nosniff")]
_HEADERS = [
    *_FILE_HEADERS,
    (b"content-security-policy", CONTENT_SECURITY_POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),  # The address holds the table's code.
]
_API_HEADERS = [*_HEADERS, (b"cache-control", b"no-store")]
_PROBES = ("/healthz", "/readyz")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, limits: Limits) -> None:
        self._app = app
        self._limits = limits
        self._on_loopback = settings.on_loopback
        self._names = settings.names
        self._public = _name_and_port(urlsplit(settings.public_url).netloc) if settings.public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket" and not self._may_connect(dict(scope["headers"])):
            await send({"type": "websocket.close", "code": 1008})  # answered as 403
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, to_api = dict(scope["headers"]), scope["path"].startswith("/api/")

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_headers_for(scope["path"])]
            await send(message)

        try:
            if scope["path"] not in _PROBES and not self._knows_host(headers):
                message = "This server does not answer to that name. Start it with --allow-host NAME."
                raise RequestError(400, "bad_host", message)
            if to_api:
                self._limits.requests.spend(client_of(scope))
            body = await _read_body(headers, receive)
        except TableError as error:
            await refuse(error)(scope, receive, send_safely)
            return
        unread = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_safely)

    def _knows_host(self, headers: dict[bytes, bytes]) -> bool:
        """On loopback, another name means a web page that has pointed its own name at this machine."""
        if not self._on_loopback:
            return True
        name, _ = _name_and_port(headers.get(b"host", b"").decode("latin-1"))
        return name in self._names or _is_loopback(name)

    def _may_connect(self, headers: dict[bytes, bytes]) -> bool:
        """Any web page can open a socket to anywhere, but its browser says where the page came from."""
        if not self._knows_host(headers):
            return False
        if b"origin" not in headers:
            return True
        name, port = origin = _name_and_port(headers[b"origin"].decode("latin-1").partition("://")[2])
        host = _name_and_port(headers.get(b"host", b"").decode("latin-1"))
        return bool(name) and (origin == self._public or host in ((name, port), (name, None)))


def _headers_for(path: str) -> list[tuple[bytes, bytes]]:
    if path.startswith("/api/"):
        return _API_HEADERS
    # A policy does nothing for these, and on fifty small files it would be a sixth of the first load.
    return (
        _FILE_HEADERS if path.startswith("/static/") and path.endswith((".js", ".css", ".json")) else _HEADERS
    )


_is_loopback = lru_cache(maxsize=64)(is_loopback)


@lru_cache(maxsize=64)
def _name_and_port(authority: str) -> tuple[str, int | None]:
    try:
        url = urlsplit(f"//{authority}")
        return url.hostname or "", url.port
    except ValueError:
        return "", None


async def _read_body(headers: dict[bytes, bytes], receive: Receive) -> bytes:
    if b"transfer-encoding" not in headers:
        length = int(headers.get(b"content-length", 0))
        if length == 0:
            return b""
        _check_size(length)
    body, more = b"", True
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    raise TimeoutError
                body, more = body + message.get("body", b""), message.get("more_body", False)
                _check_size(len(body))
    except TimeoutError:
        raise bad_request("body", f"It did not arrive within {limits.BODY_SECONDS} s") from None
    if limits.too_deep(body):
        raise bad_request("body", f"It may nest only {limits.NESTING} deep")
    return body


def _check_size(length: int) -> None:
    if length > limits.BODY_BYTES:
        message = f"A request's body may have at most {limits.BODY_BYTES} bytes."
        raise RequestError(413, "too_large", message, limit=limits.BODY_BYTES)
