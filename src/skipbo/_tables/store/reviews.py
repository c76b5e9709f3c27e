"""Reviews of finished rounds, as JSON text."""

from typing import Any

import sqlalchemy as sa

from skipbo._tables.store import rounds
from skipbo._tables.store.schema import reviews


def find(connection: sa.Connection, code: str, deal: int) -> str | None:
    query = sa.select(reviews.c.review).where(reviews.c.code == code, reviews.c.deal == deal)
    review: str | None = connection.scalar(query)
    return review


def add(
    connection: sa.Connection, code: str, deal: int, record: dict[str, Any], review: str, figures: str
) -> None:
    """Does nothing if a name has left the record since. Raises IntegrityError if another was first."""
    if rounds.record(connection, code, deal) == record:
        row = {"code": code, "deal": deal, "review": review, "figures": figures}
        connection.execute(reviews.insert(), row)
