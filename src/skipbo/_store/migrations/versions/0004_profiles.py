"""Profiles, lineups, and two things that only the logs tell: stand-ins' moves, and half-deleted seats."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ROUND = "code = :code AND deal = :deal"
_DAMAGE = (ValueError, LookupError, TypeError)


def upgrade() -> None:
    op.create_table(
        "profiles",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.add_column("round_seats", sa.Column("finished", sa.Double))
    op.add_column("round_seats", sa.Column("lineup", sa.Text))  # `lineups` fills both.
    op.drop_index("ix_round_seats_player")
    op.create_index("ix_round_seats_history", "round_seats", ["player", "finished", "code", "deal"])
    op.create_index("ix_round_seats_lineup", "round_seats", ["player", "lineup", "finished"])
    for code, deal in _run("SELECT DISTINCT code, deal FROM round_seats WHERE stood_in"):
        with suppress(*_DAMAGE):
            _note_stand_in_moves(code, deal)
    for code, deal, seat in _run(
        "SELECT code, deal, seat FROM round_seats WHERE COALESCE(player, bot) IS NULL"
    ):
        with suppress(*_DAMAGE):
            _mark_if_deleted(code, deal, seat)


def _note_stand_in_moves(code: str, deal: int) -> None:
    by_stand_in: list[bool] = []
    for kind, data in _log_of(code, deal):
        if kind == "move":
            by_stand_in.append("stand_in" in data)
        elif kind == "undo":
            del by_stand_in[data["keep"] :]
    record = json.loads(_run(f"SELECT record FROM rounds WHERE {_ROUND}", code=code, deal=deal)[0][0])
    if len(by_stand_in) == len(record["moves"]):
        record["stand_in_moves"] = [at for at, marked in enumerate(by_stand_in) if marked]
        _run(f"UPDATE rounds SET record = :new WHERE {_ROUND}", new=json.dumps(record), code=code, deal=deal)
        # It blames the player for the stand-in's mistakes, and is made again when it is asked for.
        _run(f"DELETE FROM reviews WHERE {_ROUND}", code=code, deal=deal)


def _mark_if_deleted(code: str, deal: int, seat: int) -> None:
    """A seat that was taken with a key, and has none now, was deleted. Revision 0008 reads this."""
    _, dealt = _log_of(code, deal)[0]
    if key := dealt["setup"]["seats"][seat]["player"]:
        query = f"UPDATE round_seats SET player = :player WHERE {_ROUND} AND seat = :seat"
        _run(query, player=f"deleted:{key}", code=code, deal=deal, seat=seat)


def _log_of(code: str, deal: int) -> list[tuple[str, Any]]:
    """From the checkpoint that dealt the round to the next one."""
    found, inside = [], False
    for kind, text in _run("SELECT kind, data FROM entries WHERE code = :code ORDER BY seq", code=code):
        if kind == "checkpoint":
            data = json.loads(text)
            inside = data["deal"] == deal and data["game"] is not None
        if inside:
            found.append((kind, json.loads(text)))
    return found


def _run(statement: str, **values: object) -> Sequence[Any]:
    result = op.get_bind().execute(sa.text(statement), values)
    return result.all() if result.returns_rows else []
