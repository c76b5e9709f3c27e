"""PostgreSQL's LISTEN and NOTIFY: what one process says, all that are listening hear, in order of commit."""

import json
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import psycopg
import sqlalchemy as sa

from skipbo._tables.store.database import Store, cause

logger = logging.getLogger(__name__)

CHANNEL = "skipbo"
_PAYLOAD_BYTES = 7800  # PostgreSQL takes fewer than 8000.
_RECONNECT_SECONDS = 0.5
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("payload")))

Item = list[Any]


def say(connection: sa.Connection, process: str, items: Sequence[Item]) -> None:
    """Sent when the connection's transaction commits. No items at all is a heartbeat."""
    for payload in _payloads(process, items):
        connection.execute(_NOTIFY, {"payload": payload})


def _payloads(process: str, items: Sequence[Item]) -> Iterator[str]:
    payload = json.dumps([process, items], separators=(",", ":"))
    if len(payload) <= _PAYLOAD_BYTES or len(items) == 1:
        yield payload
    else:
        yield from _payloads(process, items[: len(items) // 2])
        yield from _payloads(process, items[len(items) // 2 :])


def listen(
    store: Store,
    stop: threading.Event,
    connected: Callable[[], None],
    heard: Callable[[str, list[Item]], None],
) -> None:
    """Block until stopped. Nothing is replayed, so at each call of `connected` news may be missing."""
    _, options = store.engine.dialect.create_connect_args(store.engine.url)
    while not stop.is_set():
        try:
            with psycopg.connect(autocommit=True, **options) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                connected()
                while not stop.is_set():
                    for notice in connection.notifies(timeout=_RECONNECT_SECONDS):
                        _deliver(notice.payload, heard)
        except psycopg.Error as error:
            logger.debug("Cannot listen to the database: %s", cause(error))
            stop.wait(_RECONNECT_SECONDS)


def _deliver(payload: str, heard: Callable[[str, list[Item]], None]) -> None:
    try:
        process, items = json.loads(payload)
    except (ValueError, TypeError):
        logger.warning("Ignored a notification that no skipbo server sent")
    else:
        heard(process, items)
