"""Opening a database, bringing it up to date, and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from skipbo._store import upgrade
from skipbo._tables.errors import StoreError

Transaction = sa.Connection  # Outside the store, it is only handed to the named operations.

FILE_NAME = "skipbo.db"
LOCK_WAIT = 2  # seconds that a write waits for a lock before it is refused

# Without these, a database that has vanished from the network holds a request for minutes.
_POSTGRES_OPTIONS = {
    "connect_timeout": "2",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}


class Store:
    """A migrated database. Safe to use from several threads."""

    def __init__(self, engine: sa.Engine, name: str) -> None:
        self.engine = engine
        self.name = name
        self.shared = engine.dialect.name == "postgresql"  # Other processes serve the same tables.
        with self.explaining("Cannot open"):
            self._migrate()

    @classmethod
    def in_folder(cls, folder: Path, journal: str = "WAL") -> Self:
        path = make_folder(folder) / FILE_NAME
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(path)),
            connect_args={"timeout": LOCK_WAIT},
            hide_parameters=True,
        )
        sa.event.listen(engine, "connect", lambda connection, _: _prepare_sqlite(connection, journal))
        return cls(engine, str(path))

    @classmethod
    def at_url(cls, text: str) -> Self:
        try:
            url = sa.make_url(text)
        except (ArgumentError, ValueError):
            url = None
        if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
            raise StoreError("The database must be a URL such as postgresql://user:password@host/skipbo.")
        url = url.set(drivername="postgresql+psycopg", query={**_POSTGRES_OPTIONS, **url.query})
        try:
            engine = sa.create_engine(url, hide_parameters=True)
        except ImportError as error:
            raise StoreError(
                'PostgreSQL needs an extra. In the checkout, run: pip install ".[postgres]"'
            ) from error
        sa.event.listen(engine, "connect", _prepare_postgres)
        return cls(engine, url.set(drivername="postgresql", query={}).render_as_string(hide_password=True))

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self.engine.connect() as connection:
            if self.shared:
                connection.execution_options(isolation_level="AUTOCOMMIT")  # saves two round trips
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is on disk once the block ends."""
        with self.engine.begin() as connection:
            if not self.shared:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def explaining(self, failure: str) -> Iterator[None]:
        """Close the store if the database fails, and say so in a line."""
        try:
            yield
        except DBAPIError as error:
            self.close()
            raise StoreError(f"{failure} {self.name}: {cause(error)}") from error

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        with self.reading() as connection:
            found = upgrade.revision(connection)
        if found not in (None, *upgrade.REVISIONS):
            self.close()
            raise StoreError(f"{self.name} was written by a newer skipbo. Upgrade skipbo to open it.")
        if found != upgrade.REVISIONS[-1]:
            with self.writing() as connection:
                upgrade.upgrade(connection)


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds the seeds of rounds in play.
    except OSError as error:
        raise StoreError(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
    return folder


def cause(error: BaseException) -> str:
    """The database's own words, in one line and without the statement."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


def _prepare_sqlite(connection: sqlite3.Connection, journal: str) -> None:
    # One damaged row must not fail a whole query, with its text in the error.
    connection.text_factory = lambda text: text.decode(errors="replace")
    # NORMAL, the usual partner of WAL, can lose commits in a power cut. So can macOS without fullfsync.
    for pragma in (f"journal_mode = {journal}", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _prepare_postgres(connection: sa.engine.interfaces.DBAPIConnection, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute(f"SET lock_timeout = '{LOCK_WAIT}s'")
    # A process that freezes halfway through a write must not hold its tables' next entries for good.
    cursor.execute("SET idle_in_transaction_session_timeout = '30s'")
    cursor.close()
    connection.commit()
