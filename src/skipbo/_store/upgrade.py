"""Bringing a database up to date."""

from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from skipbo._store import lineups, listing, log, merging, rounds, schema
from skipbo._store.schema import occupants, round_seats
from skipbo._tables.errors import DamagedError, MissingError

_MIGRATIONS = Path(__file__).parent / "migrations"
_LOCK = 0x534B4950  # any number will do, if every process uses the same

REVISIONS = sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))


def revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def upgrade(connection: sa.Connection) -> None:
    from alembic import command  # Importing it would be a fifth of the time to start.
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    # These need today's table logic, and so cannot be part of a migration that later ones follow.
    _derive_lineups(connection)
    unlisted = sa.select(occupants.c.code).where(
        occupants.c.listed.is_not(None), occupants.c.summary.is_(None)
    )
    for code in connection.scalars(unlisted.distinct()).all():
        with suppress(DamagedError, MissingError):
            listing.rebuild(connection, log.load(connection, code))


def _derive_lineups(connection: sa.Connection) -> None:
    """A migration asks for this by leaving a round without its id, and its owners' lineups empty."""
    seats = round_seats.c
    underived = connection.execute(
        sa.select(seats.code, seats.deal).where(seats.round_id.is_(None)).distinct()
    ).all()
    for code, deal in underived:
        lineups.write(connection, code, deal)
    in_matches = sa.select(schema.rounds.c.code).filter_by(match_id="").distinct()
    for code in connection.scalars(in_matches).all():
        connection.execute(schema.rounds.update().filter_by(code=code), {"match_id": None})
        for table in log.ended_rounds(connection, code):
            if table.round and table.round.result and (place := rounds.place_in_match(table)):
                connection.execute(schema.rounds.update().filter_by(code=code, deal=table.deal), place)
                rounds.end_match(connection, table)
    importers = sa.select(seats.person).where(seats.imported, seats.lineup.is_not(None)).distinct()
    for person in connection.scalars(importers).all():
        merging.drop_doubled_rounds(connection, person)
