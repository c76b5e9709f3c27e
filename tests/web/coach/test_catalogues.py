"""Every language says everything, with the same placeholders."""

import ast
import re

import pytest

from skipbo._coach.sentences import SENTENCES
from skipbo._engine.refusals import REASONS
from skipbo._server.assets import WEB_FOLDER
from tests.web.coach.catalogues import CATALOGUES, TRANSLATED

ENGLISH = CATALOGUES["en"]
REFUSALS = re.compile(r"(?!Store)[A-Z]\w*Error|Allowance|__init__")


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def shape(message):
    """Its placeholders, by plural form. A singular may spell out its number."""
    if isinstance(message, str):
        return placeholders(message)
    return {
        form: placeholders(text) - ({"count"} if form == "one" else set()) for form, text in message.items()
    }


def server_codes():
    """The first string in each call that makes a refusal, where it looks like a code."""
    for package in ["_server", "_worker", "_app", "_runtime", "_store", "_tables"]:
        for path in (WEB_FOLDER.parent / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and REFUSALS.fullmatch(ast.unparse(node.func).split(".")[-1]):
                    strings = [arg.value for arg in node.args if isinstance(arg, ast.Constant)]
                    yield from (text for text in strings if re.fullmatch(r"[a-z]+(_[a-z]+)+", str(text)))


def test_the_client_offers_the_five_languages_that_have_catalogues():
    offered = re.search(r"LANGUAGES = (\[.*\])", (WEB_FOLDER / "ui/text.js").read_text(encoding="utf-8"))[1]
    assert sorted(ast.literal_eval(offered)) == list(CATALOGUES)
    assert {"de", "en", "es", "fr", "nl"} <= CATALOGUES.keys()


@pytest.mark.parametrize("language", TRANSLATED)
def test_keys_plural_forms_and_placeholders_match(language):
    catalogue = CATALOGUES[language]
    assert catalogue.keys() ^ ENGLISH.keys() == set()
    assert [key for key, message in catalogue.items() if shape(message) != shape(ENGLISH[key])] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_sentence_is_left_in_english(language):
    sentences = {key: text for key, text in ENGLISH.items() if re.search(r"( [a-z]+){2}", str(text))}
    assert [key for key, text in sentences.items() if CATALOGUES[language].get(key) == text] == []


def test_every_error_code_has_a_message():
    codes = {*server_codes(), *REASONS}
    assert {"no_such_table", "too_many_tables", "coach_busy", "bad_host", "pile_needs"} <= codes
    assert codes - {key.partition(".error_")[2] for key in ENGLISH} == set()


def test_every_kind_of_reason_has_a_message():
    assert {kind for kind in SENTENCES if f"advice.reason_{kind}" not in ENGLISH} == set()
