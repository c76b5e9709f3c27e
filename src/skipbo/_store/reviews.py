"""Reviews of finished rounds, as JSON text. A damaged one counts as missing, and so is made again."""

from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from skipbo._coach.shapes import ReviewDict, ReviewFigures
from skipbo._store import rounds
from skipbo._store.schema import reviews

_REVIEW = TypeAdapter(ReviewDict)
_FIGURES = TypeAdapter(list[ReviewFigures])


def find(connection: sa.Connection, code: str, deal: int) -> str | None:
    if row := connection.execute(reviews.select().filter_by(code=code, deal=deal)).first():
        with suppress(ValueError):
            if len(_REVIEW.validate_json(row.review)["seats"]) == len(read_figures(row.figures)):
                return str(row.review)
    return None


def read_figures(text: str | None) -> list[ReviewFigures]:
    """Of each seat, or of none if they are missing or damaged."""
    try:
        return _FIGURES.validate_json(text or "[]")
    except ValueError:
        return []


def add(
    connection: sa.Connection, code: str, deal: int, record: dict[str, Any], review: str, figures: str
) -> str:
    """Returns the review that stands, which is another's if they were first.

    Stores nothing if a name has left the record since. Raises IntegrityError if another is storing theirs.
    """
    if stored := find(connection, code, deal):
        return stored
    if rounds.record(connection, code, deal) == record:
        key = {"code": code, "deal": deal}
        connection.execute(reviews.delete().filter_by(**key))
        connection.execute(reviews.insert(), {**key, "review": review, "figures": figures})
    return review
