"""The English catalogue and the code agree."""

import re
from typing import get_args

from skipbo._app.push.notices import Kind
from skipbo._bots.levels import BOT_NAMES
from skipbo._engine.presets import HOUSE_RULES
from skipbo._engine.rules import OPTIONS, PRESET_NAMES
from skipbo._server.assets import WEB_FOLDER
from tests.web.coach.catalogues import CATALOGUES

SOURCE = "\n".join(path.read_text(encoding="utf-8") for path in WEB_FOLDER.rglob("*.js"))
MESSAGES = CATALOGUES["en"]
EXPECTED = (WEB_FOLDER / "state/table.js").read_text(encoding="utf-8").partition("function expected")[2]
AREAS = "|".join({key.split(".")[0] for key in MESSAGES})
NAMED = set(re.findall(rf'"((?:{AREAS})\.(?!js"|css")\w+)"', SOURCE))


def test_every_message_that_the_code_names_exists():
    assert NAMED | {f"app.level_{level}" for level in BOT_NAMES} <= MESSAGES.keys()


def test_every_house_rule_and_preset_has_its_words():
    needed = {f"{stem}_{preset}" for preset in PRESET_NAMES for stem in ("app.preset", "home.about")}
    for name in HOUSE_RULES:
        words = [str(value).lower() for value in OPTIONS[name].values if isinstance(value, str | bool)]
        needed |= {f"home.{name}", *(f"home.{name}_{word}" for word in words)}
    assert needed - MESSAGES.keys() == set()


def test_every_message_is_used():
    templates = re.findall(rf"`((?:{AREAS})\.[^`]+)`", SOURCE)
    built = re.compile(
        "|".join([r"\w+\.error_\w+", *(re.sub(r"\$\{[^}]*\}", r"\\w*", each) for each in templates)])
    )
    sent = {f"notices.{kind}" for kind in ("title", *get_args(Kind))}  # by the server
    assert sent <= MESSAGES.keys()
    by_state = {f"table.{word}" for word in re.findall(r"\w+", EXPECTED)} | {f"{key}_you" for key in NAMED}
    used = NAMED | sent | by_state | {f"offline.{key}" for key in MESSAGES}  # The static site rewords a few.
    assert [key for key in MESSAGES if key not in used and not built.fullmatch(key)] == []


def test_every_plural_has_a_form_for_any_number():
    assert [key for key, text in MESSAGES.items() if isinstance(text, dict) and "other" not in text] == []


def test_no_text_is_ever_read_as_markup():
    assert re.findall(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", SOURCE) == []
