"""`skipbo migrate`."""

from contextlib import closing
from typing import Annotated

import typer

from skipbo._cli.data import DataOption, data_folder


def migrate(
    database: Annotated[
        str, typer.Option(envvar="SKIPBO_DATABASE", metavar="URL", help="An empty PostgreSQL database.")
    ],
    data: DataOption = None,
) -> None:
    """Copy a data folder into PostgreSQL, and check the copy.

    Stop the server first. The folder is left as it was.

    \b
    Example:
      skipbo migrate --data /var/lib/skipbo --database postgresql://skipbo@db/skipbo
    """
    from skipbo._store.database import Store
    from skipbo._store.folder import claim, existing_database
    from skipbo._store.transfer import copy_all

    folder = data_folder(data)
    existing_database(folder)
    with claim(folder), closing(Store.in_folder(folder)) as old, closing(Store.at_url(database)) as new:
        counts = copy_all(old, new)
    summary = f"tables: {counts['tables']}, finished rounds: {counts['rounds']}"
    print(f"Copied and checked {sum(counts.values())} rows ({summary}).")
