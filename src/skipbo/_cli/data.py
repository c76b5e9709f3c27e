"""The data folder, for the commands that use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        envvar="SKIPBO_DATA",
        metavar="DIR",
        help="The folder where games are kept.",
        show_default="your user data folder",
    ),
]


def data_folder(chosen: Path | None) -> Path:
    from platformdirs import user_data_path

    return chosen.expanduser() if chosen else user_data_path("skipbo", appauthor=False)


@contextmanager
def store_errors() -> Iterator[None]:
    """Report a store that cannot be used as the command's failure."""
    from skipbo._tables.errors import StoreError

    try:
        yield
    except StoreError as error:
        raise typer.TyperException(str(error)) from None
