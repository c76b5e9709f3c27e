"""The data folder as a whole: one server at a time, and backups."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from skipbo._store.database import FILE_NAME, make_folder
from skipbo._tables.errors import StoreError


@contextmanager
def claim(folder: Path) -> Iterator[Callable[[str], None]]:
    """Keep other servers out of a folder. Yields a function that notes our address, for them to report."""
    lock, note = FileLock(make_folder(folder) / "server.lock"), folder / "server.address"
    try:
        lock.acquire(blocking=False)  # The system releases it however the process ends.
    except Timeout:
        where = ""
        with suppress(OSError):
            where = f", at {note.read_text(errors='replace')}"
        raise StoreError(
            f"Another skipbo is already using {folder}{where}. Use it, stop it, or choose another --data."
        ) from None
    except OSError as error:
        raise StoreError(f"Cannot use {folder} as the data folder: {error.strerror}.") from None

    def note_address(address: str) -> None:
        with suppress(OSError):  # A full disk must not keep people from reading their games.
            note.write_text(address)

    try:
        yield note_address
    finally:
        with suppress(OSError):
            note.unlink()
        lock.release()


def existing_database(folder: Path) -> Path:
    if not (folder / FILE_NAME).is_file():
        raise StoreError(f"There are no games in {folder}. Name the data folder with --data.")
    return folder / FILE_NAME


def back_up(folder: Path, target: Path) -> int:
    """Copy one moment of a folder, in use or not, into a new data folder. Returns the number of tables."""
    source, finished = existing_database(folder), target / FILE_NAME
    if finished.exists():
        raise StoreError(f"{target} already holds games. Choose a new folder for the backup.")
    partial = make_folder(target) / f"{FILE_NAME}.partial"
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)  # in one step, and so in one read transaction
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
            if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))
            count: int = copy.execute("SELECT count(*) FROM tables").fetchone()[0]
        partial.replace(finished)
    except (sqlite3.Error, OSError) as error:
        with suppress(OSError):
            partial.unlink()
        raise StoreError(f"Cannot back up {source} to {target}: {error}.") from None
    return count
