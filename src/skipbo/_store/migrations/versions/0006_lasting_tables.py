"""Deadlines, titles, results not yet seen, and standings, with those of the games already played."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from skipbo._engine.record import Record

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("tables", sa.Column("due", sa.Double))
    op.add_column("tables", sa.Column("lasting", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("ix_tables_due", "tables", ["due"])
    op.add_column("table_players", sa.Column("kept_for", sa.Text))
    standings = op.create_table(
        "standings",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("deal", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("seat_id", sa.Text, nullable=False),
        sa.Column("finished", sa.Double, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["code", "deal"], ["rounds.code", "rounds.deal"], ondelete="CASCADE"),
    )
    # `upgrade.py` then lists these games anew, with their deadlines.
    op.execute(
        "UPDATE entries SET progress = NULL "
        "WHERE progress IS NOT NULL AND code IN (SELECT code FROM tables WHERE phase <> 'over')"
    )
    for (code,) in _run("SELECT DISTINCT code FROM rounds"):
        rows: dict[tuple[int, int], dict[str, Any]] = {}
        for (text,) in _run("SELECT data FROM entries WHERE code = :code AND kind = 'checkpoint'", code=code):
            with suppress(ValueError, LookupError, TypeError):  # It is damaged.
                rows |= {(row["deal"], row["seat"]): row for row in _standings(code, json.loads(text))}
        op.bulk_insert(standings, list(rows.values()))


def _standings(code: str, dealt: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """If the round that this checkpoint dealt ended a game, as revision 0003 knew games."""
    setup, game, key = dealt["setup"], dealt["game"], {"code": code, "deal": dealt["deal"]}
    if not game or game.get("earlier") or setup.get("rounds") or setup.get("scoring", "winner") != "winner":
        return
    seats = _run(
        "SELECT seat, name, bot, player, won, stood_in, rounds.finished, points, record FROM rounds "
        "JOIN round_seats USING (code, deal) WHERE code = :code AND deal = :deal ORDER BY seat",
        **key,
    )
    scores = [
        row.points * row.won + sum(each["points"] for each in game["results"] if row.seat in each["winners"])
        for row in seats
    ]
    winners = [row for row in seats if (scores[row.seat] == max(scores) if setup["target"] else row.won)]
    if setup["target"] and (len(winners) != 1 + setup["rules"]["teams"] or max(scores) < setup["target"]):
        return
    relieved = (row for row in winners if row.stood_in)
    if not all(Record.from_dict(json.loads(row.record)).played_in_person(row.seat) for row in relieved):
        return
    for row in seats:
        if not row.bot and (row.player or row.name != "?"):
            result = {"finished": row.finished, "won": row in winners, "points": scores[row.seat]}
            yield {**key, "seat": row.seat, "seat_id": setup["seats"][row.seat]["id"], **result}


def _run(statement: str, **values: object) -> Sequence[Any]:
    return op.get_bind().execute(sa.text(statement), values).all()
