"""Player keys whose history has gone to another."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "merged_players",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("heir", sa.Text, nullable=False, index=True),
    )
