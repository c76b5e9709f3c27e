"""Moves, and their written form."""

import re
from typing import Self, cast

from skipbo._engine import kernel
from skipbo._engine.errors import MoveTextError, quoted
from skipbo._engine.layout import DISCARD_PILES, HIGHEST, PLACES

_PILE_NAMES = ("S", *(f"D{pile + 1}" for pile in range(DISCARD_PILES)))
_SOURCE_NAMES = (
    *(f"H{card + 1}" for card in range(HIGHEST)),
    "HW",
    *_PILE_NAMES,
    *(f"P{name}" for name in _PILE_NAMES),
)
_TARGET_NAMES = (*(f"B{place + 1}" for place in range(PLACES)), *_PILE_NAMES[1:])

_LONGEST_TEXT = 64
_SPELLING = re.compile(
    r"(?P<source>[A-Z]+[0-9]*) ?(?:->|[ >\-\u2010-\u2015\u2212\ufe58\ufe63\uff0d]) ?(?P<target>[A-Z]+[0-9]*)"
    r"(?: ?= ?(?P<number>\S+))?"
)


class Move:
    """One move, made from its text: `Move("H7-B2")`. `str(move)` is the written form."""

    __slots__ = ("_code", "_ends_turn", "_text")
    _code: int
    _ends_turn: bool
    _text: str

    def __new__(cls, text: str) -> "Move":
        if not isinstance(text, str):
            raise MoveTextError(f"a move must be text such as H7-B2, not {quoted(text)}")
        return _BY_TEXT.get(text) or MOVES[_parse(text)]

    @classmethod
    def _make(cls, code: int, text: str) -> Self:
        move = object.__new__(cls)
        move._code = code
        move._ends_turn = kernel.ends_turn(code)
        move._text = text
        return move

    @property
    def source(self) -> str | None:
        """Where the card comes from, such as `H7`, `HW`, `S`, `D3` or `PS`. None for `end`."""
        return None if self._code == kernel.END else _SOURCE_NAMES[kernel.source_of(self._code)]

    @property
    def target(self) -> str | None:
        """Where the card goes, `B1` to `B4` or `D1` to `D4`. None for `end`."""
        return None if self._code == kernel.END else _TARGET_NAMES[kernel.target_of(self._code)]

    @property
    def number(self) -> int | None:
        """The number named for a wild that starts a pile."""
        return kernel.number_of(self._code) or None

    @property
    def ends_turn(self) -> bool:
        return self._ends_turn

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Move({self._text!r})"

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        # There is one object for each move, so that moves compare by identity, also after pickling.
        return Move, (self._text,)


def code_of(move: Move) -> int:
    """The kernel's number for a move. `MOVES` goes the other way."""
    return move._code


def _parse(text: str) -> int:
    def refuse(cause: str) -> MoveTextError:
        return MoveTextError(f"{quoted(text)} is not a move: {cause}")

    spelling = " ".join(text.upper().split())
    if spelling == "END":
        return kernel.END
    parts = _SPELLING.fullmatch(spelling) if len(spelling) <= _LONGEST_TEXT else None
    if not parts:
        raise refuse("write where from and where to, such as H7-B2, S-B1 or H9-D2, or end")
    source, target, number = parts.groups()
    if source not in _SOURCE_NAMES:
        raise refuse("a card comes from H1 to H12, HW, S, D1 to D4, PS, or PD1 to PD4")
    if target not in _TARGET_NAMES:
        raise refuse("a card goes to B1 to B4, or D1 to D4")
    if number and number not in map(str, range(1, HIGHEST + 1)):
        raise refuse("a wild stands for a number from 1 to 12")
    if number and not target.startswith("B"):
        raise refuse("only a wild that starts a building pile takes a number")
    return kernel.encode(_SOURCE_NAMES.index(source), _TARGET_NAMES.index(target), int(number or 0))


def _all_moves() -> dict[int, Move]:
    texts = {kernel.END: "end"}
    for source, source_name in enumerate(_SOURCE_NAMES):
        for target, target_name in enumerate(_TARGET_NAMES):
            texts[kernel.encode(source, target, 0)] = f"{source_name}-{target_name}"
            for number in range(1, HIGHEST + 1) if target < PLACES else ():
                texts[kernel.encode(source, target, number)] = f"{source_name}-{target_name}={number}"
    return {code: Move._make(code, text) for code, text in texts.items()}


MOVES = _all_moves()
MOVE_LIST = cast(list[Move], [MOVES.get(code) for code in range(max(MOVES) + 1)])  # quicker to index
_BY_TEXT = {str(move): move for move in MOVES.values()}
