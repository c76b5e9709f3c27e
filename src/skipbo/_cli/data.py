"""The data folder, for the commands that use it."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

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
    return chosen.expanduser() if chosen else user_data_path("skipbo", appauthor=False)
