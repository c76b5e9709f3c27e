"""A finished round can be found by its seed, and by its stage of the tour."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("seed", sa.Text))
    op.add_column("rounds", sa.Column("stage", sa.Text))
    connection, rounds = (
        op.get_bind(),
        sa.table("rounds", *map(sa.column, ("code", "deal", "record", "seed"))),
    )
    for key in connection.execute(sa.select(rounds.c.code, rounds.c.deal)).mappings().all():
        with suppress(ValueError, TypeError, KeyError):  # A damaged record has no seed.
            seed = json.loads(connection.scalar(sa.select(rounds.c.record).filter_by(**key)) or "")["seed"]
            connection.execute(rounds.update().filter_by(**key).values(seed=str(int(seed))))
    op.create_index("ix_rounds_seed", "rounds", ["seed"])
