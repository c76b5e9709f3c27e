"""Installed outside the checkout, with no Node or compiler, `skipbo` serves the whole game."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin

from skipbo._server.assets import Assets
from tests.support.client import Api, accepted, finish_round
from tests.support.server import PATIENCE, SKIPBO, Server, clean_environment, hear_ctrl_c

ROOT = Path(__file__).parent.parent
PACKAGED = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}", cwd=ROOT)
    return str(next(folder.glob("skipbo-*-py3-none-any.whl")))


def git_url(folder):
    """Of a repository that holds the working tree, committed or not."""
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in PACKAGED:
        shutil.copy(ROOT / name, folder)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for command in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *command, cwd=folder)
    return f"git+{folder.as_uri()}"


def locked(name):
    return re.findall(r"^(\S+==.*?) ?\\$", (ROOT / "locks" / f"{name}.txt").read_text(), re.MULTILINE)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_every_file_and_plays_a_round(source, tmp_path, monkeypatch):
    venv, pins = tmp_path / "venv", tmp_path / "pins.txt"
    pins.write_text("\n".join(locked("play")))
    run(find_uv_bin(), "venv", "--python", sys.executable, venv)
    install = (find_uv_bin(), "pip", "install", "--python", venv, "--constraints", pins)
    run(*install, "--only-binary=numba,llvmlite,numpy", source(tmp_path / "source"), cwd=tmp_path)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(venv / "bin"))
    with Server(tmp_path / "data", program=[str(venv / "bin" / "skipbo")]) as server, Api(server.url) as api:
        build = re.search(r"static/(\w+)/", api.http.get("/").text)[1]
        client = ROOT / "src" / "skipbo" / "_web"
        for path in client.rglob("*"):
            if path.is_file() and not path.name.endswith(".d.ts"):
                served = api.http.get(f"/static/{build}/{path.relative_to(client).as_posix()}")
                assert served.status_code == 200, path
        assert build == Assets(client).build  # the fingerprint of all their contents

        ann = api.create(rules={"stock": 3}, bots={"1": "expert"})
        ann.do("/start")
        winners = finish_round(ann)["result"]["winners"]
        assert accepted(ann.get("/records/1"))["moves"]
        assert winners in ([0], [1])
        server.stop()


def as_on_windows(code):
    scripts = f"import sys; sys.path.insert(0, {str(ROOT / 'scripts')!r})"
    return [sys.executable, "-c", f"{scripts}; import environment as e; e.WINDOWS = True; {code}"]


def test_on_windows_the_second_start_installs_nothing(tmp_path):
    python = tmp_path / "Scripts" / "python.exe"
    python.parent.mkdir()
    python.touch(0o700)
    start = f"e.VENV = e.Path({str(tmp_path)!r}); e._installer = list; e.run = print; e.install('play')"
    first, second = (subprocess.run(as_on_windows(start), capture_output=True, text=True) for _ in range(2))
    assert "--require-hashes" in first.stdout
    assert (second.returncode, second.stdout, second.stderr) == (0, "", "")


def test_on_windows_ctrl_c_lets_the_server_stop_by_itself(tmp_path):
    launcher = as_on_windows("e.become(*sys.argv[1:])")
    with subprocess.Popen(
        [*launcher, *SKIPBO, "serve", "--port=0", f"--data={tmp_path}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=clean_environment(),
        start_new_session=True,
        preexec_fn=hear_ctrl_c,
    ) as process:
        assert any("Press Ctrl-C" in line for line in process.stdout)
        os.killpg(process.pid, signal.SIGINT)  # as a console does
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")
    assert not (tmp_path / "skipbo.db-wal").exists()


def test_the_locks_agree_with_each_other_and_with_the_declared_dependencies():
    assert {pin.split(" ;")[0] for pin in locked("play")} <= {pin.split(" ;")[0] for pin in locked("dev")}
    versions = [(pin.name, next(iter(pin.specifier)).version) for pin in map(Requirement, locked("play"))]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, [*project["dependencies"], *project["optional-dependencies"]["push"]]):
        assert any(
            name == canonicalize_name(wanted.name) and pin in wanted.specifier for name, pin in versions
        )
