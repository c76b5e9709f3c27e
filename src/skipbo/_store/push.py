"""Which devices want notifications, the key that signs them, and who was nudged when."""

from collections.abc import Callable, Collection

import sqlalchemy as sa

from skipbo._store import occupants
from skipbo._store.schema import nudges, push_keys, push_subscriptions

DEVICES_PER_SECRET = 10

_columns = push_subscriptions.c


def signing_key(connection: sa.Connection, make: Callable[[], str]) -> str:
    """The first process to ask makes it."""
    if not (pem := connection.scalar(sa.select(push_keys.c.pem))):
        connection.execute(push_keys.insert(), {"id": 1, "pem": (pem := make())})
    return str(pem)


def is_subscribed(connection: sa.Connection, endpoint: str, secrets: Collection[str], data: str) -> bool:
    rows = connection.execute(sa.select(_columns.secret, _columns.data).filter_by(endpoint=endpoint))
    return {row.secret: row.data for row in rows} == dict.fromkeys(secrets, data)


def subscribe(
    connection: sa.Connection, endpoint: str, secrets: Collection[str], data: str, at: float
) -> None:
    """`secrets` are the digests of all that the device holds now."""
    unsubscribe(connection, endpoint)
    for secret in secrets:
        own = _columns.secret == secret
        newest = sa.select(_columns.endpoint).where(own).order_by(_columns.at.desc())
        surplus = _columns.endpoint.not_in(newest.limit(DEVICES_PER_SECRET - 1))
        connection.execute(push_subscriptions.delete().where(own, surplus))
        connection.execute(
            push_subscriptions.insert(), {"endpoint": endpoint, "secret": secret, "data": data, "at": at}
        )


def unsubscribe(connection: sa.Connection, endpoint: str) -> None:
    connection.execute(push_subscriptions.delete().filter_by(endpoint=endpoint))


def subscribers(connection: sa.Connection, occupant_ids: Collection[str]) -> dict[str, str]:
    """The data of each device that can open one of their seats, by its endpoint."""
    secrets = occupants.secrets_of(connection, occupant_ids)
    query = sa.select(_columns.endpoint, _columns.data).where(_columns.secret.in_(secrets))
    return {row.endpoint: row.data for row in connection.execute(query)}


def nudge(connection: sa.Connection, code: str, seat_id: str, at: float, pause: float) -> float:
    """Note a nudge and return 0, or return the seconds until the next is allowed."""
    connection.execute(nudges.delete().where(nudges.c.code == code, nudges.c.at <= at - pause))
    last: float | None = connection.scalar(sa.select(nudges.c.at).filter_by(code=code, seat_id=seat_id))
    if last is not None:
        return last + pause - at
    connection.execute(nudges.insert(), {"code": code, "seat_id": seat_id, "at": at})
    return 0
