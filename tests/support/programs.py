"""Finds the real programs that tests run against, and installs them where that is possible."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

_PRIVATE = Path(sys.prefix, "programs")  # inside the virtual environment
_USUAL_PLACES = (
    "usr/sbin",
    "usr/lib/*/webkit2gtk-*",
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
)


def program(name, package, recommended=False):
    """The path of a program. `package` is what Debian, conda-forge and Homebrew all call its package.

    With `recommended`, apt also installs what the package recommends.
    """
    with FileLock(Path(sys.prefix, "programs.lock")):  # Test processes ask at the same time.
        if path := _find(name):
            return path
        for commands in _ways_to_install(package, recommended):
            for command in commands:
                subprocess.run(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}, check=False)
            if path := _find(name):
                return path
    raise RuntimeError(
        f"These tests need {name}, which is not on PATH and could not be installed. Run one of: "
        f"`sudo apt-get install {package}`, "
        f"`brew install {package}`, `conda install -c conda-forge {package}`."
    )


def _find(name):
    places = [path for pattern in _USUAL_PLACES for path in sorted(Path("/").glob(pattern), reverse=True)]
    places += _PRIVATE.glob("*/*bin")
    found = shutil.which(name) or shutil.which(name, path=os.pathsep.join(map(str, places)))
    return Path(found).resolve() if found else None


def _ways_to_install(package, recommended):
    if shutil.which("apt-get") and os.geteuid() == 0:
        only = [] if recommended else ["--no-install-recommends"]
        yield [["apt-get", "update", "-q"], ["apt-get", "install", "-qy", *only, package]]
    for conda in filter(shutil.which, ("micromamba", "mamba", "conda")):
        yield [
            [
                conda,
                "create",
                "-qy",
                "-p",
                _PRIVATE / package,
                "--override-channels",
                "-c",
                "conda-forge",
                package,
            ]
        ]
