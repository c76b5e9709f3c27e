"""The static site as it was released, built by that commit's own code, and ways to play on any build."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from shutil import unpack_archive

from filelock import FileLock
from uv import find_uv_bin

from tests.support.client import good_move
from tests.support.static_host import ROOT

RELEASE = "6d8283e"
SOURCES = ("src", "scripts", "locks", "LICENSE", "package.json", "package-lock.json")
# What its build imports. The rest of its lock is ten times the size.
LIBRARIES = """alembic annotated-doc annotated-types anyio certifi fastapi filelock h11 httpcore httpx idna
    ifaddr mako markupsafe numpy opentelemetry-api platformdirs prometheus-client pydantic pydantic-core segno
    sqlalchemy starlette typing-extensions typing-inspection"""
TURN = """(after) => {
  if (document.querySelector("dialog.result[open]")) return {};
  const board = document.querySelector("skipbo-board.active");
  const version = Number(board?.dataset.version);
  return version > after && { view: board.view, version };
}"""


def released_site():
    """Its folder, which is made once for each checkout and must not be changed."""
    site = ROOT / ".tools" / f"site-{RELEASE}"
    site.parent.mkdir(exist_ok=True)
    with FileLock(f"{site}.lock"):
        if not site.exists():
            with tempfile.TemporaryDirectory(dir=site.parent) as folder:
                _build(Path(folder)).rename(site)  # Only a whole site gets the name.
    return site


def _build(folder):
    def run(*command, **options):
        subprocess.run(command, cwd=folder, check=True, **options)

    if subprocess.call(["git", "archive", "--output", folder / "sources.zip", RELEASE, *SOURCES], cwd=ROOT):
        raise RuntimeError(
            f"The released site is built from commit {RELEASE}, which this checkout lacks. "
            "Use a clone with its whole history: `git fetch --unshallow`."
        )
    unpack_archive(folder / "sources.zip", folder)
    lock = (folder / "locks/play.txt").read_text()
    pins = re.findall(rf"^(?:{'|'.join(LIBRARIES.split())})==.*\n(?:\s+.*\n)*", lock, re.MULTILINE)
    (folder / "pins.txt").write_text("".join(pins))
    uv, python = (find_uv_bin(), "--quiet", "--no-config"), folder / "venv/bin/python"
    run(*uv, "venv", "--python", sys.executable, "venv")
    run(*uv, "pip", "install", "--python", python, "--no-deps", "--require-hashes", "-r", "pins.txt")
    # Of the packages in its npm lock, the build then installs only this one.
    (folder / "package.json").write_text('{"type": "module", "devDependencies": {"pyodide": "*"}}')
    run(python, "-m", "scripts.static_site.build", "site", env={**os.environ, "PYTHONPATH": "src"})
    return folder / "site"


def play_by_sight(tab, most=10_000):
    """Make good moves from what the board shows. Returns the view after them, or None once the round ends."""
    turn = tab.page.wait_for_function(TURN, arg=-1).json_value()
    while turn and most:
        tab.tap(good_move(turn))
        turn, most = tab.page.wait_for_function(TURN, arg=turn["version"]).json_value(), most - 1
    return turn.get("view")


def review_file(tab, record):
    """From the start screen, ask for the review of a record. It is made afresh, and not stored."""
    tab.press("My games")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Open a downloaded record")
    chooser.value.set_files(record)
    tab.press("Review")
