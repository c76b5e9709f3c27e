"""Reviews of finished rounds, each with the figures that a history reads, as JSON text."""

import sqlalchemy as sa

from skipbo._store.schema import reviews

# A review opens with its `judge`. Only that far is looked at, since a name could end the same way.
BY_SMALLER_SEARCH = sa.func.substr(reviews.c.review, 1, 32).like('%-small"%').label("smaller_search")


def find(connection: sa.Connection, code: str, deal: int) -> tuple[str, str, bool] | None:
    query = reviews.select().filter_by(code=code, deal=deal).add_columns(BY_SMALLER_SEARCH)
    row = connection.execute(query).first()
    return (row.review, row.figures, row.smaller_search) if row else None


def save(connection: sa.Connection, code: str, deal: int, review: str, figures: str) -> None:
    connection.execute(reviews.delete().filter_by(code=code, deal=deal))
    connection.execute(reviews.insert(), {"code": code, "deal": deal, "review": review, "figures": figures})
