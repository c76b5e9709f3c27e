"""`skipbo backup`."""

from pathlib import Path
from typing import Annotated

import typer

from skipbo._cli.data import DataOption, data_folder
from skipbo._text.words import counted


def backup(
    target: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder for the copy.")],
    data: DataOption = None,
) -> None:
    """Copy the server's games, even while it runs.

    The copy is a data folder itself.

    \b
    Examples:
      skipbo backup ~/skipbo-friday
      skipbo --data ~/skipbo-friday     (play on from the copy)
    """
    from skipbo._store.folder import back_up

    count = back_up(data_folder(data), target.expanduser())
    print(f"Copied {counted(count, 'table')} to {target}.")
