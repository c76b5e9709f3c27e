"""Colours and cards. Without colour, borders and brackets say all that colour would."""

from collections.abc import Sequence
from enum import Enum, auto

from rich.style import Style

from skipbo._engine.layout import WILD
from skipbo._terminal.full.canvas import Canvas

CARD_WIDTH, CARD_HEIGHT = 7, 5
BACK = 0

# Each is also a near match among 256 colours, for terminals that have no more.
FELT, PANEL, INK, MUTED, FAINT, GOLD = "#12202a", "#263844", "#f4f1e8", "#a5b9bf", "#587078", "#ffc940"

TABLE = Style(color=INK, bgcolor=FELT)
MAT = Style(color=INK, bgcolor="#0d464c")
BAR = Style(color=INK, bgcolor=PANEL)
TEXT = Style()
STRONG = Style(bold=True)
QUIET = Style(color=MUTED)
OUTLINE = Style(color=FAINT)
LIT = Style(color=GOLD, bold=True)
CALL = Style(color=GOLD, bgcolor=FELT, bold=True, reverse=True)
CURSOR = Style(color="#ffffff", bgcolor=FELT, bold=True, reverse=True)
ALARM = Style(color="#ff9aa5", bold=True)
ADVICE = Style(color="#8fe3d0", bold=True)

# For 1-4, 5-8, 9-12 and the wild: the card, its ink, and its number written on the table.
_BANDS = (
    ("#1668d8", "#ffffff", "#7db8ff"),
    ("#12854a", "#ffffff", "#6fd693"),
    ("#cf2548", "#ffffff", "#ff8fa0"),
    ("#ff9f1c", "#3d1466", "#ffb84d"),
)
_BACK = ("#3b3a8c", "#8886d8", MUTED)
_NUMERALS = (
    "╺┓  ┏━┓ ╺━┓ ╻ ╻ ┏━╸ ┏━╸ ╺━┓ ┏━┓ ┏━┓",
    " ┃  ┏━┛  ━┫ ┗━┫ ┗━┓ ┣━┓   ┃ ┣━┫ ┗━┫",
    "╺┻╸ ┗━╸ ╺━┛   ╹ ╺━┛ ┗━┛   ╹ ┗━┛ ╺━┛",
)
_FACES = {
    **{n: tuple(row[4 * n - 4 : 4 * n - 1] for row in _NUMERALS) for n in range(1, 10)},
    10: ("┓ ┏━┓", "┃ ┃ ┃", "╹ ┗━┛"),
    11: ("┓ ┓", "┃ ┃", "╹ ╹"),
    12: ("┓ ┏━┓", "┃ ┏━┛", "╹ ┗━╸"),
    WILD: ("╲ │ ╱", "─ W ─", "╱ │ ╲"),
    BACK: ("╲╱╲╱╲", "╱╲╱╲╱", "╲╱╲╱╲"),
}


class Glow(Enum):
    NONE = auto()
    TARGET = auto()  # The picked card may go here.
    PICKED = auto()
    MOVED = auto()  # Someone has just played from or to here, or a hint says to.


_HALOS = {Glow.NONE: None, Glow.TARGET: GOLD, Glow.PICKED: "#ffffff", Glow.MOVED: "#8fe3d0"}
_BORDERS = {Glow.NONE: "╭─╮│╰╯", Glow.TARGET: "╔═╗║╚╝", Glow.PICKED: "┏━┓┃┗┛", Glow.MOVED: "┏╍┓╏┗┛"}


def short(card: int) -> str:
    return "W" if card == WILD else str(card)


def face_style(card: int) -> Style:
    paper, ink, _ = _colours(card)
    return Style(color=ink, bgcolor=paper, bold=True)


def number_style(card: int) -> Style:
    return Style(color=_colours(card)[2])


def split_buried(pile: Sequence[int], room: int) -> tuple[int, Sequence[int]]:
    """Of the cards under the top one: how many there is only room to count, and the rest."""
    under = pile[:-1]
    hidden = 0 if len(under) <= room else len(under) - room + 1
    return hidden, under[hidden:]


def _colours(card: int) -> tuple[str, str, str]:
    return _BACK if card == BACK else _BANDS[(card - 1) // 4]


class Painter(Canvas):
    def __init__(self, width: int, height: int, *, colour: bool) -> None:
        super().__init__(width, height, TABLE)
        self.colour = colour

    def card(
        self, x: int, y: int, card: int | None, glow: Glow = Glow.NONE, value: int | None = None
    ) -> None:
        """An empty place if there is no card. `value` is the number that a played wild stands for."""
        if card is None or not self.colour:
            self.frame(x, y, CARD_WIDTH, CARD_HEIGHT, glow)
            for row in range(3) if card == BACK else ():
                self.write(x + 1, y + 1 + row, "░" * 5, TEXT)
            if card:
                label = short(card) + (f"={value}" if card == WILD and value else "")
                self.centre(x + 1, y + 2, CARD_WIDTH - 2, label, STRONG)
            return
        edge = Style(color=_colours(card)[0], bgcolor=_HALOS[glow])
        self.write(x, y, "▗▄▄▄▄▄▖", edge)
        for row, line in enumerate(_FACES[value or card], y + 1):
            self.write(x, row, "▐     ▌", edge)
            self.write(x + 1, row, f"{line:^5}", face_style(card))
        self.write(x, y + CARD_HEIGHT - 1, "▝▀▀▀▀▀▘", edge)
        if card == WILD and value:
            self.write(x + 1, y, "wild", face_style(card) + Style(bold=False))

    def frame(self, x: int, y: int, width: int, height: int, glow: Glow = Glow.NONE) -> None:
        top_left, across, top_right, down, low_left, low_right = list(_BORDERS[glow])
        style = OUTLINE if glow is Glow.NONE else Style(color=_HALOS[glow], bold=True)
        self.write(x, y, top_left + across * (width - 2) + top_right, style)
        for row in range(y + 1, y + height - 1):
            self.write(x, row, down + " " * (width - 2) + down, style)
        self.write(x, y + height - 1, low_left + across * (width - 2) + low_right, style)

    def chip(self, x: int, y: int, card: int | None, glow: Glow = Glow.NONE, *, narrow: bool = False) -> None:
        """A top card in four cells, or three."""
        if card is None:
            self.write(x, y, "  ·", OUTLINE)
        elif not self.colour:
            self.write(x, y, f"[{short(card):>2}]", STRONG + Style(reverse=glow is not Glow.NONE))
        else:
            lit = Style(color=FELT, bgcolor=_HALOS[glow], bold=True)
            text = f"{short(card):^3}" if narrow else f"{short(card):>3} "
            self.write(x, y, text, face_style(card) if glow is Glow.NONE else lit)

    def buried(self, x: int, y: int, card: int) -> None:
        """The edge of a card that lies under another."""
        self.write(x, y, "▐     ▌" if self.colour else "╭─   ─╮", Style(color=_colours(card)[0]))
        if self.colour:
            self.write(x + 1, y, f"{short(card):^5}", face_style(card) + Style(bold=False, underline=True))
        else:
            self.write(x + 2, y, f"{short(card):─^3}", TEXT)

    def key(self, x: int, y: int, name: str, *, lit: bool, cursor: bool, narrow: bool = False) -> None:
        """What to press, in three cells or one. `cursor` marks what Enter would press."""
        text = name.upper() if narrow else f" {name.upper()} "
        self.write(x, y, text, CURSOR if cursor else CALL if lit else BAR + QUIET)
        if cursor and narrow:
            self.write(x, y, "◄", CURSOR)
        elif cursor:
            self.write(x - 1, y, f"►{text}◄", CURSOR)
