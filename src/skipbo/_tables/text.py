"""Names and chat: any script, but nothing that steers a terminal or reorders the text around it."""

import unicodedata

from skipbo._tables.errors import InvalidError

NAME_LIMIT = 40
CHAT_LIMIT = 500

# Phones wrap pasted right-to-left names in these, so they are dropped rather than refused.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def read_name(text: str) -> str:
    return _one_line(text, NAME_LIMIT, "bad_name", "A name")


def read_chat(text: str) -> str:
    return _one_line(text, CHAT_LIMIT, "bad_chat", "A message")


def _one_line(text: str, limit: int, code: str, what: str) -> str:
    line = " ".join(text.translate(_DIRECTION_CONTROLS).split())
    kinds = {unicodedata.category(character) for character in line}
    invisible = kinds <= {"Cf", "Zs", "Mn"}
    if invisible or len(line) > limit or kinds & {"Cc", "Cs"}:
        raise InvalidError(code, f"{what} needs 1 to {limit} characters, and no control codes.", limit=limit)
    return line
