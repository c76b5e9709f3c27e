"""What every request passes first: the Host and Origin checks, the size and rate limits, and safe headers."""

from email.utils import formatdate
from functools import lru_cache
from html import escape
from itertools import chain
from urllib.parse import urlsplit

from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skipbo._app.limits import Limits
from skipbo._server import limits
from skipbo._server.errors import HttpError, refuse
from skipbo._server.settings import ServerSettings, is_loopback
from skipbo._tables.errors import TableError, bad_request

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)
_DATA_POLICY = "default-src 'none'; frame-ancestors 'none'"  # JSON may load nothing at all.
_CLIENT_TYPES = (b"text/javascript", b"text/css", b"application/json")
_PROBES = ("/healthz", "/readyz")
_UNKNOWN_HOST_PAGE = """<!doctype html><html lang="en"><title>Skip-Bo</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<h1>Skip-Bo is not set up for this address</h1>
<p>You reached it as <b>{host}</b>. To keep other sites out, it answers only to addresses that it was told of.
<p>If you were sent this link, show this page to the sender.
<p>If you run the game, stop it and {advice}
<p>For phones on the home network, start it with --lan instead.
"""


class Guard:
    def __init__(self, app: ASGIApp, settings: ServerSettings, limits: Limits) -> None:
        self._app = app
        self._limits = limits
        self._on_loopback = settings.on_loopback
        self._names = settings.names
        self._public = name_and_port(urlsplit(settings.public_url).netloc) if settings.public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket" and not self._may_connect(scope):
            await send({"type": "websocket.close", "code": 1008})  # answered as 403
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, to_api = dict(scope["headers"]), scope["path"].startswith("/api/")

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = _headers_for(scope["path"], message["status"], message["headers"])
            await send(message)

        try:
            if scope["path"] not in _PROBES and not self._knows_host(headers):
                await _unknown_host(headers)(scope, receive, send_safely)
                return
            if _head_size(scope) > limits.HEAD_BYTES:
                message = f"A request's address and headers may have at most {limits.HEAD_BYTES} bytes."
                raise HttpError(400, "too_large", message, limit=limits.HEAD_BYTES)
            if to_api:
                self._limits.requests.spend(limits.address_of(scope))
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
        name, _ = name_and_port(headers.get(b"host", b"").decode("latin-1"))
        return name in self._names or _is_loopback(name)

    def _may_connect(self, scope: Scope) -> bool:
        """Any web page can open a socket to anywhere, but its browser says where the page came from."""
        headers = dict(scope["headers"])
        if not self._knows_host(headers) or _head_size(scope) > limits.HEAD_BYTES:
            return False
        if b"origin" not in headers:
            return True
        name, port = origin = name_and_port(headers[b"origin"].decode("latin-1").partition("://")[2])
        host = name_and_port(headers.get(b"host", b"").decode("latin-1"))
        return bool(name) and (origin == self._public or host in ((name, port), (name, None)))


def _unknown_host(headers: dict[bytes, bytes]) -> Response:
    host = headers.get(b"host", b"").decode("latin-1")[:100]
    advice = f"start it again with --public-url https://{host}/"
    if b"text/html" in headers.get(b"accept", b""):
        return HTMLResponse(_UNKNOWN_HOST_PAGE.format(host=escape(host), advice=escape(advice)), 400)
    return refuse(
        HttpError(400, "bad_host", f"This server does not answer to that name. To change that, {advice}")
    )


def _head_size(scope: Scope) -> int:
    lines = sum(map(len, chain.from_iterable(scope["headers"]))) + len(": \r\n") * len(scope["headers"])
    return lines + len(scope["path"]) + len(scope["query_string"])


def _headers_for(path: str, status: int, own: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    kind = dict(own).get(b"content-type", b"application/json")
    if path.startswith("/static/") and status == 200 and kind in _CLIENT_TYPES:
        # On sixty files, the rest would be a tenth of the first load, and do nothing: these are never
        # documents, are public, never change, and go to browsers, which all take gzip.
        return [header for header in own if header[0] != b"vary"]
    policy = _DATA_POLICY if kind == b"application/json" else CONTENT_SECURITY_POLICY
    return [
        *own,
        (b"date", formatdate(usegmt=True).encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"content-security-policy", policy.encode()),
        (b"referrer-policy", b"no-referrer"),  # The address holds the table's code.
        *([(b"cache-control", b"no-store")] if path.startswith("/api/") else []),
    ]


_is_loopback = lru_cache(maxsize=64)(is_loopback)


@lru_cache(maxsize=64)
def name_and_port(authority: str) -> tuple[str, int | None]:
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
    while more:
        message = await receive()
        if message["type"] != "http.request":
            raise bad_request("body", "It did not arrive")
        body, more = body + message.get("body", b""), message.get("more_body", False)
        _check_size(len(body))
    return body


def _check_size(length: int) -> None:
    if length > limits.BODY_BYTES:
        message = f"A request's body may have at most {limits.BODY_BYTES} bytes."
        raise HttpError(413, "too_large", message, limit=limits.BODY_BYTES)
