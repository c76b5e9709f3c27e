"""Names and chat: any script, but nothing that steers a terminal or reorders the text around it."""

import unicodedata

from skipbo._people.names import NAME_LIMIT, is_blank
from skipbo._tables.errors import InvalidError

TITLE_LIMIT = 60
RULES_NAME_LIMIT = 30
CHAT_LIMIT = 500

# Phones wrap pasted right-to-left names in these, so they are dropped rather than refused.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_LOST_LETTER = "\ufffd"  # what is left of one that was read in the wrong encoding


def read_name(text: str) -> str:
    """The one check of a name, wherever it is given."""
    if _LOST_LETTER in text:
        raise InvalidError(
            "garbled_name", f"That name has a letter that was lost on the way: {_LOST_LETTER}."
        )
    return _one_line(text, NAME_LIMIT, "bad_name", "A name")


def read_stored_name(text: str) -> str:
    """An export may be from a release that took garbled names."""
    return read_name(text.replace(_LOST_LETTER, "?"))


def read_title(text: str | None) -> str | None:
    return _one_line(text, TITLE_LIMIT, "bad_title", "A title") if text else None


def read_rules_name(text: str | None) -> str | None:
    return _one_line(text, RULES_NAME_LIMIT, "bad_name", "A name for the rules") if text else None


def read_chat(text: str) -> str:
    return _one_line(text, CHAT_LIMIT, "bad_chat", "A message")


def _one_line(text: str, limit: int, code: str, what: str) -> str:
    line = " ".join(text.translate(_DIRECTION_CONTROLS).split())
    kinds = {unicodedata.category(character) for character in line}
    if (
        all(is_blank(each) or unicodedata.category(each) == "Mn" for each in line)
        or len(line) > limit
        or kinds & {"Cc", "Cs"}
    ):
        raise InvalidError(code, f"{what} needs 1 to {limit} characters, and no control codes.", limit=limit)
    return line
