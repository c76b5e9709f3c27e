"""Reviews of finished rounds, as JSON text."""

import sqlalchemy as sa

from skipbo._tables.store.schema import reviews


def find(connection: sa.Connection, code: str, deal: int) -> str | None:
    query = sa.select(reviews.c.review).where(reviews.c.code == code, reviews.c.deal == deal)
    review: str | None = connection.scalar(query)
    return review


def add(connection: sa.Connection, code: str, deal: int, review: str, figures: str) -> None:
    """Raises IntegrityError if another process was first, or the round has been deleted."""
    connection.execute(reviews.insert(), {"code": code, "deal": deal, "review": review, "figures": figures})
