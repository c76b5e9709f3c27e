"""PostgreSQL's LISTEN and NOTIFY: what one process says, all that are listening hear, in order of commit."""

import asyncio
import json
import logging
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import psycopg
import sqlalchemy as sa

from skipbo._store.database import Store, cause

logger = logging.getLogger(__name__)

CHANNEL = "skipbo"
SILENCE = 5.0  # seconds without news after which the connection counts as dead
_PAYLOAD_BYTES = 7800  # PostgreSQL takes fewer than 8000.
_RECONNECT_SECONDS = 0.5
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("payload")))

Item = list[Any]


def notify(connection: sa.Connection, process: str, items: Sequence[Item]) -> None:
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


async def listen(
    store: Store, connected: Callable[[], None], heard: Callable[[str, list[Item]], None]
) -> None:
    """Run until cancelled. Nothing is replayed, so at each call of `connected` news may be missing."""
    _, options = store.engine.dialect.create_connect_args(store.engine.url)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(autocommit=True, **options) as connection:
                async with asyncio.timeout(SILENCE) as silence:  # Our own heartbeats come back, at least.
                    await connection.execute(f"LISTEN {CHANNEL}")
                    connected()
                    async for notice in connection.notifies():
                        silence.reschedule(asyncio.get_running_loop().time() + SILENCE)
                        _deliver(notice.payload, heard)
        except (psycopg.Error, TimeoutError) as error:
            logger.debug("Cannot listen to the database: %s", cause(error))
            await asyncio.sleep(_RECONNECT_SECONDS)


def _deliver(payload: str, heard: Callable[[str, list[Item]], None]) -> None:
    try:
        heard(*json.loads(payload))
    except Exception:  # Whatever one notification holds, the next must still be heard.
        logger.exception("Could not take in a notification")
