"""Tables, their logs and finished rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    def code() -> sa.Column[str]:
        return sa.Column("code", sa.Text, sa.ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)

    op.create_table(
        "tables",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("deals", sa.Integer, nullable=False),
        sa.Column("changed", sa.Double, nullable=False),
    )
    op.create_table(
        "entries",
        code(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table("table_players", code(), sa.Column("player", sa.Text, primary_key=True, index=True))
    op.create_table(
        "rounds",
        code(),
        sa.Column("deal", sa.Integer, primary_key=True),
        sa.Column("finished", sa.Double, nullable=False),
        sa.Column("origin", sa.Text),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("blocked", sa.Boolean, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_table(
        "round_seats",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("deal", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("bot", sa.Text),
        sa.Column("player", sa.Text, index=True),
        *(sa.Column(mark, sa.Boolean, nullable=False) for mark in ("guest", "won", "helped", "stood_in")),
        sa.ForeignKeyConstraint(["code", "deal"], ["rounds.code", "rounds.deal"], ondelete="CASCADE"),
    )
