"""The database as it is now. Every change here needs a migration."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData()


def _table_code() -> Column[str]:
    return Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)


# The log is the truth. Its primary key is what lets only one writer append each entry.
# Deleting a history leaves empty entries of the kind `erased` before a table's last checkpoint.
entries = Table(
    "entries",
    metadata,
    _table_code(),
    Column("seq", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("data", Text, nullable=False),
    Column("progress", Text),  # like `table_players.summary`, it is for listing.py
    sqlite_with_rowid=False,
)

# The rest is for finding things, and is written in the same transaction as the entry that changes it.
tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    Column("phase", Text, nullable=False),
    Column("deals", Integer, nullable=False),
    Column("changed", Double, nullable=False),  # Moves do not touch this row, so the log may be newer.
    Column("due", Double, index=True),  # `Table.due`, which a slow table's moves do keep up to date
    Column("lasting", Boolean, nullable=False, server_default=false()),  # whether it has a title
)

table_players = Table(
    "table_players",
    metadata,
    _table_code(),
    Column("player", Text, primary_key=True, index=True),
    Column("summary", Text),
    # Null in a game that the player is playing. These rows alone know what was seen, and who sits out.
    Column("kept_for", Text),
)

rounds = Table(
    "rounds",
    metadata,
    _table_code(),
    Column("deal", Integer, primary_key=True),
    Column("finished", Double, nullable=False),
    Column("origin", Text),
    Column("points", Integer, nullable=False),
    Column("blocked", Boolean, nullable=False),
    Column("record", Text, nullable=False),
)

round_seats = Table(
    "round_seats",
    metadata,
    Column("code", Text, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("bot", Text),
    Column("player", Text),
    Column("guest", Boolean, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("helped", Boolean, nullable=False),
    Column("stood_in", Boolean, nullable=False),
    # These two are derived, and set only for a seat that puts its round in a history. See lineups.py.
    Column("finished", Double),
    Column("lineup", Text),
    Index("ix_round_seats_history", "player", "finished", "code", "deal"),
    Index("ix_round_seats_lineup", "player", "lineup", "finished"),
    ForeignKeyConstraint(["code", "deal"], ["rounds.code", "rounds.deal"], ondelete="CASCADE"),
)

# How each person did in a game, under its last deal. Who they were is in `round_seats`.
standings = Table(
    "standings",
    metadata,
    Column("code", Text, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("seat_id", Text, nullable=False),
    Column("finished", Double, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("points", Integer, nullable=False),
    ForeignKeyConstraint(["code", "deal"], ["rounds.code", "rounds.deal"], ondelete="CASCADE"),
)

# Any review can be made again from its round's record.
reviews = Table(
    "reviews",
    metadata,
    Column("code", Text, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("figures", Text, nullable=False),  # the little that a history reads
    Column("review", Text, nullable=False),
    ForeignKeyConstraint(["code", "deal"], ["rounds.code", "rounds.deal"], ondelete="CASCADE"),
)

# A seat keeps the key that it was taken with. The rounds of all linked keys go to one of them, the heir.
merged_players = Table(
    "merged_players",
    metadata,
    Column("player", Text, primary_key=True),
    Column("heir", Text, nullable=False, index=True),
)

# A device that wants notifications has a row for the digest of its player key, and of some seats' tokens.
push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("endpoint", Text, primary_key=True),
    Column("secret", Text, primary_key=True, index=True),
    Column("data", Text, nullable=False),  # its keys and language, as JSON
    Column("at", Double, nullable=False),
)

# The one key with which all processes sign notifications.
push_keys = Table(
    "push_keys",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("pem", Text, nullable=False),
)

nudges = Table(
    "nudges",
    metadata,
    _table_code(),
    Column("seat_id", Text, primary_key=True),
    Column("at", Double, nullable=False),
)

# What a person's devices share besides their rounds, as JSON, under the heir.
profiles = Table(
    "profiles",
    metadata,
    Column("player", Text, primary_key=True),
    Column("data", Text, nullable=False),
)
