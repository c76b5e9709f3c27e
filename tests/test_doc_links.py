"""Every relative link in the manual leads to a file, and every anchor to a heading."""

import re

import pytest

from tests.support.docs import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """Each as (file, anchor)."""
    targets = [target.partition("#") for target in re.findall(r"\]\(([^)\s]+)\)", prose(page))]
    return [
        ((page.parent / path).resolve() if path else page, at) for path, _, at in targets if ":" not in path
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_its_links_resolve(page):
    assert [
        (file, at) for file, at in links(page) if not file.exists() or (at and at not in anchors(file))
    ] == []


def test_the_readme_leads_to_the_index_and_that_to_every_page():
    index = ROOT / "docs/README.md"
    assert (index.resolve(), "") in links(ROOT / "README.md")
    linked = {file for file, _ in links(index)}
    assert {page for page in PAGES if page.resolve() not in linked} == {ROOT / "README.md", index}


def test_the_players_pages_name_no_source_file():
    pages = "".join(map(prose, ROOT.glob("docs/play/*.md")))
    assert re.findall(r"\b(?:src|tests|scripts|_[a-z]+)/\S*|\w+\.(?:py|js)\b", pages) == []
