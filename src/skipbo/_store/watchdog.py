"""Gives up on a PostgreSQL that never answers on an open connection. Its driver would wait for good."""

import socket
import time
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

SILENCE = 3  # seconds; more than a write waits for a lock


class Watchdog:
    def __init__(self, engine: sa.Engine) -> None:
        self._heard_at: dict[Any, float] = {}  # by the driver's connection, while it is in use
        sa.event.listen(engine, "connect", self._in_use, insert=True)
        sa.event.listen(engine, "checkout", self._in_use)
        sa.event.listen(
            engine, "after_cursor_execute", lambda _, cursor, *__: self._in_use(cursor.connection)
        )
        sa.event.listen(engine, "checkin", lambda connection, _: self._heard_at.pop(connection, None))

    def check(self) -> None:
        """Break the connections that have been silent for too long, which makes their threads fail."""
        for connection, heard_at in self._heard_at.copy().items():
            if time.monotonic() - heard_at > SILENCE:
                self._heard_at.pop(connection, None)
                # Its thread may be closing it at this moment.
                with suppress(Exception), socket.socket(fileno=socket.dup(connection.fileno())) as twin:
                    twin.shutdown(socket.SHUT_RDWR)

    def _in_use(self, connection: object, *_: object) -> None:
        self._heard_at[connection] = time.monotonic()
