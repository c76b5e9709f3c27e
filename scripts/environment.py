"""Keeps .venv in step with a lock file, using only Python. Shared by the scripts beside it."""

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
OLDEST_PYTHON = (3, 11)
WINDOWS = os.name == "nt"


def tool(name: str) -> str:
    return str(VENV / "Scripts" / f"{name}.exe" if WINDOWS else VENV / "bin" / name)


def run(*command: str) -> None:
    """Run a command in the checkout, and stop with its exit code if it fails."""
    if code := _call(*command, cwd=ROOT):
        sys.exit(code)


def become(*command: str) -> None:
    """Hand the process over, so that signals reach the command itself."""
    if WINDOWS:
        sys.exit(_call(*command))
    os.execv(command[0], command)


def _call(*command: str, **options: Any) -> int:
    """Ctrl-C reaches the command too, so wait for it to stop in its own way."""
    before = signal.getsignal(signal.SIGINT)
    if before != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)  # The command would inherit SIG_IGN.
    try:
        return subprocess.call(command, **options)
    finally:
        signal.signal(signal.SIGINT, before)


def install(lock_name: str) -> None:
    """Install locks/<lock_name>.txt and the checkout itself, unless that has been done."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"skipbo needs Python 3.11 or newer, and this is {platform.python_version()}.")
    lock = (ROOT / "locks" / f"{lock_name}.txt").read_text()
    wanted = hashlib.sha256(f"{ROOT}{lock}{(ROOT / 'pyproject.toml').read_text()}".encode()).hexdigest()
    stamp = VENV / f"{lock_name}.installed"
    if stamp.exists() and stamp.read_text() == wanted and shutil.which(tool("python")):
        return
    print("Installing into .venv. This happens once and takes a minute.", file=sys.stderr)
    installer = _installer()
    requirements = VENV / "requirements.txt"
    requirements.write_text(_without_numba(lock) if _is_musl() else lock)
    run(*installer, "--require-hashes", "--requirement", str(requirements))
    run(*installer, "--no-deps", "--no-build-isolation", "--editable", str(ROOT))
    stamp.write_text(wanted)


def _installer() -> list[str]:
    if not shutil.which(tool("python")):
        venv.create(VENV, clear=True, symlinks=not WINDOWS)
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", tool("python")]
    if subprocess.call([tool("python"), "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    return [tool("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]


def _is_musl() -> bool:
    return sys.platform == "linux" and platform.libc_ver()[0] != "glibc"


def _without_numba(lock: str) -> str:
    """Numba has no wheels for musl, and no environment marker can say so."""
    return re.sub(r"^(numba|llvmlite)==.*\n(\s+.*\n)*", "", lock, flags=re.MULTILINE)
