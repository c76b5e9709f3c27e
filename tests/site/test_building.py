import gzip
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from skipbo._store.upgrade import REVISIONS
from tests.support.static_host import ROOT, packed_files


def test_the_whole_site_does_not_grow(site):
    files = [path for path in site.rglob("*") if path.is_file() and path.name != "licences.txt"]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 9_500_000


def test_it_has_no_numpy_and_a_database_that_needs_no_migration(site, tmp_path):
    files = packed_files(site)
    assert any("pydantic" in name for name in files) and not any("numpy/" in name for name in files)
    (tmp_path / "skipbo.db").write_bytes(files["empty.db"])
    with closing(sqlite3.connect(tmp_path / "skipbo.db")) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [(REVISIONS[-1],)]
        assert database.execute("SELECT * FROM tables").fetchall() == []


def test_the_whole_site_is_at_most_eighty_files(site):
    assert sum(path.is_file() for path in site.rglob("*")) <= 80


@pytest.mark.parametrize("name", ["pyodide.js", "pyodide.asm.js"])
def test_pyodide_keeps_ios_from_the_code_that_crashes_it(site, name):
    """WebKit bug 293113, in iOS 18.3.1 and later. Pyodide 314.0.8 has no such guard."""
    (script,) = site.glob(f"python/*/{name}")
    assert "/iPad|iPhone|iPod/.test(navigator.userAgent)" in script.read_text()


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        *(
            (bad, "not a whole address")
            for bad in ("den.example", "javascript:alert(1)", "https://", "http://[")
        ),
        *((bad, "not a whole address") for bad in ("https://den.example:port", "https://den example")),
        ("https://ann:secret@den.example", "would publish the name and password"),
    ],
)
def test_a_bad_server_is_refused_before_anything_is_written(address, reason, tmp_path):
    command = [sys.executable, ROOT / "scripts/site", tmp_path / "site", "--server", address]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and reason in done.stderr and not (tmp_path / "site").exists()


def test_the_page_describes_itself_and_has_no_blank_left(site):
    page = (site / "index.html").read_text()
    assert '<meta name="description"' in page and "{{" not in page


def test_a_folder_with_other_things_is_left_alone(site, tmp_path):
    (tmp_path / "static").mkdir()
    (tmp_path / "static/photo.jpg").write_text("mine")
    done = subprocess.run([sys.executable, ROOT / "scripts/site", tmp_path], capture_output=True, text=True)
    assert done.returncode == 1 and "holds something else" in done.stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["static", "photo.jpg"]
