"""Runs a `skipbo` command without the cost of a new process."""

import io
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from skipbo._cli.main import main


class Finished(NamedTuple):
    status: int
    output: str
    errors: str


def run_in_process(*arguments, typed=b""):
    with (
        patch.multiple(sys, argv=["skipbo", *map(str, arguments)], stdin=io.TextIOWrapper(io.BytesIO(typed))),
        patch.object(signal, "signal"),  # a command's handlers would outlive it here
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as left,
    ):
        main()
    return Finished(left.value.code or 0, output.getvalue(), errors.getvalue())
