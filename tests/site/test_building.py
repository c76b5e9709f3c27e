import gzip
import subprocess
import sys

from tests.support.static_host import ROOT


def test_the_whole_site_is_at_most_twelve_megabytes_compressed(site):
    files = [path for path in site.rglob("*") if path.is_file() and path.name != "licences.txt"]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 12_000_000


def test_the_page_describes_itself_and_has_no_blank_left(site):
    page = (site / "index.html").read_text()
    assert '<meta name="description"' in page and "{{" not in page


def test_a_folder_with_other_things_is_left_alone(site, tmp_path):
    (tmp_path / "static").mkdir()
    (tmp_path / "static/photo.jpg").write_text("mine")
    done = subprocess.run([sys.executable, ROOT / "scripts/site", tmp_path], capture_output=True, text=True)
    assert done.returncode == 1 and "holds something else" in done.stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["static", "photo.jpg"]
