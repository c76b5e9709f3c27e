"""What a list of games shows. `upgrade.py` fills it in for the games that are going on."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("entries", sa.Column("progress", sa.Text))
    op.add_column("table_players", sa.Column("summary", sa.Text))
