"""Names and chat: any script, but nothing that steers a terminal or reorders the text around it."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from skipbo._tables.errors import InvalidError

NAME_LIMIT = 40
TITLE_LIMIT = 60
CHAT_LIMIT = 500

# Phones wrap pasted right-to-left names in these, so they are dropped rather than refused.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# Letters and symbols that draw nothing: Hangul fillers, the blank Braille pattern, the null notehead.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159\ufffc"


def read_name(text: str) -> str:
    return _one_line(text, NAME_LIMIT, "bad_name", "A name")


def read_title(text: str | None) -> str | None:
    return _one_line(text, TITLE_LIMIT, "bad_title", "A title") if text else None


def read_chat(text: str) -> str:
    return _one_line(text, CHAT_LIMIT, "bad_chat", "A message")


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it would look like one that is taken."""
    looks = {_look(other) for other in taken}
    numbered = (f"{name[: NAME_LIMIT - 2]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if _look(each) not in looks)


def _look(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKC", name).casefold() if not _is_blank(each))


def _is_blank(character: str) -> bool:
    is_selector = "\ufe00" <= character <= "\ufe0f"
    return is_selector or character in _BLANKS or unicodedata.category(character) in ("Cf", "Zs")


def _one_line(text: str, limit: int, code: str, what: str) -> str:
    line = " ".join(text.translate(_DIRECTION_CONTROLS).split())
    kinds = {unicodedata.category(character) for character in line}
    if (
        all(_is_blank(each) or unicodedata.category(each) == "Mn" for each in line)
        or len(line) > limit
        or kinds & {"Cc", "Cs"}
    ):
        raise InvalidError(code, f"{what} needs 1 to {limit} characters, and no control codes.", limit=limit)
    return line
