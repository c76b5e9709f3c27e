"""Bringing a database up to date."""

from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from skipbo._tables.errors import DamagedError
from skipbo._tables.store import erasing, lineups, listing, log
from skipbo._tables.store.schema import entries, tables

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
    erasing.finish_deletions(connection)
    lineups.write_missing(connection)
    unlisted = sa.select(tables.c.code).where(
        tables.c.phase != "over", listing.of_last_entry(entries.c.progress).is_(None)
    )
    for code in connection.scalars(unlisted).all():
        with suppress(DamagedError):
            listing.rebuild(connection, log.load(connection, code))
