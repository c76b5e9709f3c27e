"""Reviews of finished rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("deal", sa.Integer, primary_key=True),
        sa.Column("figures", sa.Text, nullable=False),
        sa.Column("review", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["code", "deal"], ["rounds.code", "rounds.deal"], ondelete="CASCADE"),
    )
