"""A finished round can be found by its seed, and by its stage of the tour."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from skipbo._engine.record import Record
from skipbo._people.tour import stage_of

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("seed", sa.Text))
    op.add_column("rounds", sa.Column("stage", sa.Text))
    rounds = sa.table("rounds", *map(sa.column, ("code", "deal", "record", "seed", "stage")))
    seats, connection = (
        sa.table("round_seats", *map(sa.column, ("code", "deal", "seat", "bot"))),
        op.get_bind(),
    )
    for key in connection.execute(sa.select(rounds.c.code, rounds.c.deal)).mappings().all():
        with suppress(ValueError, TypeError):  # A damaged record has neither.
            record = Record.from_dict(
                json.loads(connection.scalar(sa.select(rounds.c.record).filter_by(**key)))
            )
            bots = connection.scalars(sa.select(seats.c.bot).filter_by(**key).order_by(seats.c.seat)).all()
            is_whole = not (record.stopped or record.resigned or record.position)
            stage = stage_of(record.rules, bots) if is_whole else None
            found = {"seed": str(record.seed), "stage": stage and stage.id}
            connection.execute(rounds.update().filter_by(**key).values(found))
    op.create_index("ix_rounds_seed", "rounds", ["seed"])
