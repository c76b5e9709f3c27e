"""Packs Pyodide, the libraries and the game for _web/offline/python.js. Every download has a pinned hash."""

import functools
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from scripts.environment import ROOT, run

HERE, PYODIDE, CACHE = Path(__file__).parent, ROOT / "node_modules/pyodide", ROOT / ".tools/site"
PYTHON = "3.14"
# MarkupSafe has no wheel for the first, and works without its compiled part.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")

# At the versions that the server has. NumPy's makers have built only this one for the browser.
LIBRARIES = """alembic annotated-types mako markupsafe pydantic pydantic-core sqlalchemy typing-extensions
    typing-inspection"""
NUMPY = "numpy==2.6.0rc1 --hash=sha256:e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"

# Of what is downloaded, the game needs this, less what it never imports.
USED = re.compile(r".*(\.py|wasm32-emscripten\.so|\.npz)")
UNUSED = re.compile(
    r"""(_pyrepl|multiprocessing|unittest|xmlrpc|wsgiref|xml/(dom|etree)|(.*/)?(tests|testing))/.*
    |(pdb|bdb|pydoc|doctest|tarfile|pickletools|mailbox|imaplib|smtplib|ftplib|optparse|_pyio|_pydatetime)\.py
    |encodings/(cp(?!437)|iso|mac_|euc|big5|gb|koi8|shift_jis).*
    |site-packages/(
        numpy/(random|fft|ma|polynomial|f2py|_pyinstaller)/.*
        |numpy/.*(lapack_lite|_linalg|_tests|_simd)\.cpython.*
        |sqlalchemy/(orm|ext/(?!compiler|__init__)).* | pydantic/(v1/.*|mypy\.py) | alembic/templates/.*
        |skipbo/(_web|_cli|_server|_terminal|env)/.*
    )""",
    re.VERBOSE,
)

Files = dict[str, bytes]


def interpreter() -> Files:
    """Not every host knows that .mjs is JavaScript."""
    lock = {**json.loads((_pyodide() / "pyodide-lock.json").read_bytes()), "packages": {}}
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    files = {name.replace(".mjs", ".js"): (PYODIDE / name).read_bytes() for name in names}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def libraries() -> tuple[bytes, bytes]:
    """The bundle, and the licences of what is in it."""
    lock = (ROOT / "locks/play.txt").read_text()
    pins = re.findall(rf"^(?:{'|'.join(LIBRARIES.split())})==.*\n(?:\s+.*\n)*", lock, re.MULTILINE)
    requirements = "".join([*pins, NUMPY]).encode()

    def make() -> bytes:
        files = _unzipped(_pyodide() / "python_stdlib.zip", "") | _wheels(requirements)
        files["site-packages/numpy/linalg/_umath_linalg.py"] = (
            b""  # NumPy imports it, and the bots never call it.
        )
        notices = [f"== {name} ==\n\n".encode() + files[name] for name in files if "-info/licenses/" in name]
        return json.dumps(b"\n\n".join(notices).decode()).encode() + b"\n" + _compiled(files)

    notices, _, bundle = _cached("libraries", requirements, make).partition(b"\n")
    own = f"{(ROOT / 'LICENSE').read_text()}\nThe site runs on Pyodide (MPL 2.0; source at https://pyodide.org),"
    return bundle, f"{own} which holds Python (PSF licence).\n\n{json.loads(notices)}".encode()


def game() -> list[bytes]:
    """The code, and apart from it the bots' weights, which seldom change."""
    source = ROOT / "src"
    paths = sorted(path for kind in ("py", "npz") for path in source.glob(f"skipbo/**/*.{kind}"))
    files = {f"site-packages/{path.relative_to(source).as_posix()}": path.read_bytes() for path in paths}
    weights = {_placed(name): files.pop(name) for name in list(files) if name.endswith(".npz")}
    return [_cached("game", repr(files).encode(), lambda: _compiled(files)), _pack(weights)]


def _cached(name: str, inputs: bytes, make: Callable[[], bytes]) -> bytes:
    recipe = [Path(__file__), HERE / "compile.js", ROOT / "package-lock.json"]
    key = hashlib.sha256(inputs + b"".join(path.read_bytes() for path in recipe)).hexdigest()[:16]
    path = CACHE / f"{name}-{key}"
    if not path.exists():
        for old in CACHE.glob(f"{name}-*"):
            old.unlink()
        (CACHE / "partial").write_bytes(make())
        (CACHE / "partial").replace(path)
    return path.read_bytes()


@functools.cache
def _pyodide() -> Path:
    if not (npm := shutil.which("npm")):
        sys.exit("Building the site needs Node 20 or newer, and npm is not on PATH.")
    if subprocess.call(
        [npm, "ls", "pyodide"], cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ):
        run(npm, "ci", "--silent")
    return PYODIDE


def _wheels(requirements: bytes) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pins.txt").write_bytes(requirements)
        subprocess.run([sys.executable, "-m", "ensurepip"], stdout=subprocess.DEVNULL, check=True)
        run(
            *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--require-hashes"),
            *("--only-binary=:all:", f"--python-version={PYTHON}", *(f"--platform={p}" for p in PLATFORMS)),
            *("--dest", folder, "--requirement", str(Path(folder, "pins.txt"))),
        )
        wheels = [_unzipped(wheel, "site-packages/") for wheel in sorted(Path(folder).glob("*.whl"))]
    return {name: content for wheel in wheels for name, content in wheel.items()}


def _unzipped(path: Path, prefix: str) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {prefix + name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _compiled(files: Files) -> bytes:
    """Compiling at each start would take seconds. Only Pyodide's own Python can do it beforehand."""
    _pyodide()
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            if USED.fullmatch(name) and not UNUSED.fullmatch(name):
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
        run("node", str(HERE / "compile.js"), folder)
        made = sorted(path for path in Path(folder).rglob("*") if path.is_file())
        return _pack({_placed(path.relative_to(folder).as_posix()): path.read_bytes() for path in made})


def _placed(name: str) -> str:
    return f"/packages/{name.removeprefix('site-packages/')}"


def _pack(files: Files) -> bytes:
    """Compressed here, since not every host does it."""
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), mtime=0)
