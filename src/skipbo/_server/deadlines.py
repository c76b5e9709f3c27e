"""Closes a connection whose request never ends. Uvicorn limits only the silence after an answer."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from skipbo._server import limits


class Deadlines(H11Protocol):
    _awaited: object = None  # the state of the client's side when the deadline was set
    _closing: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect(h11.IDLE)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._expect(self.conn.their_state if self.transport.get_protocol() is self else "a socket")

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._expect(None)

    def _expect(self, state: object) -> None:
        if state is not self._awaited:
            if self._closing:
                self._closing.cancel()
            waits: dict[object, float] = {h11.IDLE: limits.IDLE_SECONDS, h11.SEND_BODY: limits.BODY_SECONDS}
            self._closing = (
                self.loop.call_later(waits[state], self.transport.close) if state in waits else None
            )
            self._awaited = state
