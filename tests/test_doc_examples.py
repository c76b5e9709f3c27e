"""Runs each page's Python from top to bottom: `python` blocks as they are, `pycon` blocks as doctests."""

import doctest

import pytest

from tests.support.docs import code_blocks

PAGES = ["docs/build/python-api.md", "docs/build/records.md", "docs/build/environments.md"]


@pytest.mark.parametrize("page", ["README.md", *PAGES])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, code in code_blocks(page, "python", "pycon"):
        if language == "python":
            exec(compile(code, page, "exec"), names)
        else:
            example = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert not doctest.DocTestRunner(verbose=False).run(example, clear_globs=False).failed
            names |= example.globs


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_are_found(page):
    assert code_blocks(page, "python", "pycon")
