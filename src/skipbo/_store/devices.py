"""A person's devices: listing and removing them, and the link that adds one."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from typing_extensions import TypedDict

from skipbo._people.devices import Person
from skipbo._store.schema import holds, people, push_subscriptions
from skipbo._tables.errors import MissingError
from skipbo._tables.model import keys

_DAY = 24 * 3600


class ListedDevice(TypedDict):
    id: str
    label: str
    since: float
    seen: float
    here: bool
    shared_key: bool


def listed(connection: sa.Connection, person: str | None, asking: str) -> list[ListedDevice]:
    return [
        {
            "id": public_id(row.device),
            "label": row.label,
            "since": row.since,
            "seen": max(row.seen, row.since),
            "here": row.device == asking,
            "shared_key": row.shared_key,
        }
        for row in of_person(connection, person)
    ]


def public_id(device: str) -> str:
    return keys.digest(f"device/{device}")[:16]


def has_news(connection: sa.Connection, device: str, label: str, now: float) -> bool:
    """Whether a visit is worth a write."""
    stale = sa.or_(holds.c.label != label, holds.c.seen < now - _DAY)
    return bool(connection.scalar(sa.select(holds.c.person).filter_by(device=device).where(stale).limit(1)))


def note_visit(connection: sa.Connection, device: str, label: str, now: float) -> None:
    connection.execute(holds.update().filter_by(device=device), {"label": label, "seen": now})


def of_person(connection: sa.Connection, person: str | None) -> Sequence[Any]:
    return connection.execute(
        holds.select().filter_by(person=person).order_by(holds.c.since, holds.c.device)
    ).all()


def remove(connection: sa.Connection, device: str, person: str) -> None:
    """Its tokens for that person's seats open nothing from now on, and nor does a link that it made."""
    connection.execute(holds.delete().filter_by(device=device, person=person))
    if not connection.scalar(sa.select(holds.c.person).filter_by(device=device).limit(1)):
        endpoints = sa.select(push_subscriptions.c.endpoint).filter_by(secret=device)
        connection.execute(push_subscriptions.delete().where(push_subscriptions.c.endpoint.in_(endpoints)))


def set_link(
    connection: sa.Connection, device: str, person: str, link: str | None, lapses: float = 0
) -> None:
    """`link` is a digest. It takes the place of this device's last link for this person."""
    connection.execute(
        holds.update().filter_by(device=device, person=person), {"link": link, "link_lapses": lapses}
    )


def linked(connection: sa.Connection, link: str, now: float) -> tuple[Person, str]:
    """Whom a link gives, and the device that made it."""
    query = sa.select(people.c.id, people.c.name, holds.c.device).join_from(holds, people)
    row: Any = connection.execute(query.where(holds.c.link == link, holds.c.link_lapses > now)).first()
    if row is None:
        raise MissingError(
            "link_lapsed", "That link has been used, has lapsed or was cut short. Make a new one."
        )
    return Person(row.id, row.name), row.device
