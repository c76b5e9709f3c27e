"""Closes a connection whose request never ends. Uvicorn would wait for good, and keep any size of head."""

import asyncio
from contextlib import suppress
from typing import Any, cast

import httptools
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from skipbo._server import limits

_REFUSAL = b"HTTP/1.1 400 Bad Request\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class Deadlines(asyncio.Protocol):
    """Stands in front of Uvicorn's protocol, and uses no more of it than asyncio does."""

    def __init__(self, **options: Any) -> None:
        self._http, self._parser = AutoHTTPProtocol(**options), httptools.HttpRequestParser(self)
        self._head: int | None = 0  # its bytes so far; None while a body is arriving
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)
        self._wait(limits.IDLE_SECONDS)

    def data_received(self, data: bytes) -> None:
        if self._head is not None:
            self._head += len(data)
        with suppress(httptools.HttpParserError, httptools.HttpParserUpgrade):  # Uvicorn deals with both.
            self._parser.feed_data(data)
        if self._head and self._head > limits.HEAD_BYTES:
            self._transport.write(_REFUSAL)
            self._transport.close()
            return
        if self._head != 0:
            self._wait(limits.IDLE_SECONDS if self._head else limits.BODY_SECONDS)
        self._http.data_received(data)

    def on_headers_complete(self, head: int | None = None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._head, self._deadline = head, None

    def on_message_complete(self) -> None:
        self.on_headers_complete(0)

    def connection_lost(self, exc: Exception | None) -> None:
        self.on_message_complete()
        self._http.connection_lost(exc)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def _wait(self, seconds: float) -> None:
        self._deadline = self._deadline or asyncio.get_running_loop().call_later(
            seconds, self._transport.close
        )
