"""Reviews of finished rounds, each with the figures that a history reads, as JSON text."""

import sqlalchemy as sa

from skipbo._store.schema import reviews


def find(connection: sa.Connection, code: str, deal: int) -> tuple[str, str] | None:
    row = connection.execute(reviews.select().filter_by(code=code, deal=deal)).first()
    return (row.review, row.figures) if row else None


def save(connection: sa.Connection, code: str, deal: int, review: str, figures: str) -> None:
    connection.execute(reviews.delete().filter_by(code=code, deal=deal))
    connection.execute(reviews.insert(), {"code": code, "deal": deal, "review": review, "figures": figures})
