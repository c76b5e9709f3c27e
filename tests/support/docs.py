"""Finds the code on a page of the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page_text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def code_blocks(page, *languages):
    """Each fenced block in one of the languages, as (language, code)."""
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", page_text(page), flags=re.MULTILINE | re.DOTALL)
    return [(language, code) for language, code in blocks if language in languages]
