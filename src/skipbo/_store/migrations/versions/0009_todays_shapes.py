"""Reviews and set-ups in today's shape. `upgrade.py` writes the lists of games again."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
Json = dict[str, Any]


def upgrade() -> None:
    _rewrite("reviews", "review", ("code", "deal"), _mend_review)
    _rewrite("people", "profile", ("id",), _mend_setup)
    op.execute("UPDATE occupants SET summary = NULL")


def _rewrite(name: str, column: str, key: tuple[str, ...], mend: Callable[[Json], None]) -> None:
    """One row at a time. A damaged one is left as it is, and its reader takes it for missing."""
    connection, table = op.get_bind(), sa.table(name, *map(sa.column, (column, *key)))
    for row in connection.execute(sa.select(*table.c[key])).mappings().all():
        with suppress(*_DAMAGE):
            data = json.loads(connection.scalar(sa.select(table.c[column]).filter_by(**row)) or "")
            mend(data)
            connection.execute(table.update().filter_by(**row).values({column: _text(data)}))


def _mend_review(review: Json) -> None:
    review.setdefault("resigned", [])
    for seat in review["seats"]:
        seat.setdefault("stand_in_moves", 0)
        worst: dict[int, Json] = {}
        for mistake in seat["costliest"]:
            worst.setdefault(mistake["turn"], mistake)  # The first release could list a turn twice.
            for reason in mistake["reasons"]:
                # Nor did it say where the spare card is, which that reason's sentence needs.
                if reason["kind"] == "cover_spare" and "source" not in reason["params"]:
                    reason["kind"] = "discard"
                    del reason["params"]["under"]
        seat["costliest"] = list(worst.values())


def _mend_setup(profile: Json) -> None:
    """Rules alone become a preset and changes to it, as in the browser's `migrate.js`."""
    setup = json.loads(profile["setup"])
    if "changes" not in setup:
        rules, is_open = setup["rules"], setup["rules"]["start"] == "any"
        usual = {"stock": 20, "completed": "restart", "discard": "optional", "first_turn_piles": 1}
        if not is_open:
            stock = 20 if rules["players"] > 4 else 30
            usual = {"stock": stock, "completed": "aside", "discard": "required", "first_turn_piles": 4}
        usual |= {"wild_discard": True, "teams": False}
        changes = {name: rules[name] for name in usual if rules[name] != usual[name]}
        profile["setup"] = _text({**setup, "preset": "open" if is_open else "classic", "changes": changes})


def _text(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))
