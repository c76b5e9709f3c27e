"""The other players: a panel each where there is room, and otherwise a line each."""

from skipbo._engine.view import View
from skipbo._terminal.full import look
from skipbo._terminal.full.canvas import fitted
from skipbo._terminal.full.look import CARD_HEIGHT, CARD_WIDTH, Painter
from skipbo._terminal.full.picking import DISCARDS
from skipbo._terminal.full.ui_state import WIDTH, UiState

PANEL_HEIGHT = 7
_PANEL_WIDTH = 26
_PANELS_ACROSS = 3
_PILES = "piles"  # the command that shows every pile in full

Point = tuple[int, int]
Area = tuple[int, int, int, int]


def rows_needed(view: View, spare: int) -> int:
    two_rows = len(view.seats) - 1 > _PANELS_ACROSS and spare >= PANEL_HEIGHT
    return PANEL_HEIGHT * (1 + two_rows)


def paint(painter: Painter, ui: UiState, x: int, y: int, rows: int) -> None:
    """In the order of play, starting with whoever follows the player."""
    players = len(ui.view.seats)
    seats = [(ui.front + step) % players for step in range(1, players)]
    if len(seats) > _PANELS_ACROSS and rows == PANEL_HEIGHT:
        painter.write(x + 18, y, "stock", look.OUTLINE)
        painter.write(x + 38, y, "discard piles, top card on the right", look.OUTLINE)
        for row, seat in enumerate(seats, y + 1):
            _line(painter, ui, seat, x, row)
        return
    for first in range(0, len(seats), _PANELS_ACROSS):
        across = seats[first : first + _PANELS_ACROSS]
        width = min(WIDTH // len(across), 36)
        left = x + (WIDTH - width * len(across)) // 2
        for number, seat in enumerate(across):
            _panel(painter, ui, seat, left + number * width, y, width)
        y += PANEL_HEIGHT


def _panel(painter: Painter, ui: UiState, seat: int, x: int, y: int, width: int) -> None:
    seen = ui.view.seats[seat]
    painter.mark(x, y, width, PANEL_HEIGHT - 1, _PILES)
    _name(painter, ui, seat, x, y, width - 1)
    painter.card(x + 1, y + 1, seen.stock_top, ui.glow(seat, "S"))
    painter.centre(x, y + 1 + CARD_HEIGHT, CARD_WIDTH + 2, f"{seen.stock_count} left", look.QUIET)
    area = x + 1, y + 1, CARD_WIDTH, CARD_HEIGHT
    _pressable(painter, ui, ui.spot(seat, "S"), area, (x + 3, y + CARD_HEIGHT))
    pitch = (width - CARD_WIDTH - 3) // 4
    for number, (name, pile) in enumerate(zip(DISCARDS, seen.discards, strict=True)):
        left, low = x + CARD_WIDTH + 2 + (width > _PANEL_WIDTH) + number * pitch, y + CARD_HEIGHT
        hidden, shown = look.split_buried(pile, CARD_HEIGHT - 1)
        for row, card in enumerate(reversed(shown), 1):
            painter.write(left, low - row, f"{look.short(card):>3}", look.number_style(card))
        if hidden:
            painter.write(left, y + 1, f"{f'+{hidden}':>3}", look.QUIET)
        painter.chip(left, low, pile[-1] if pile else None, ui.glow(seat, name), narrow=pitch == 4)
        _pressable(painter, ui, ui.spot(seat, name), (left, low, 4, 2), (left + (pitch > 4), low + 1))


def _line(painter: Painter, ui: UiState, seat: int, x: int, y: int) -> None:
    seen = ui.view.seats[seat]
    painter.mark(x, y, WIDTH, 1, _PILES)
    _name(painter, ui, seat, x, y, 18)
    painter.chip(x + 18, y, seen.stock_top, ui.glow(seat, "S"))
    _pressable(painter, ui, ui.spot(seat, "S"), (x + 18, y, 5, 1), (x + 22, y), narrow=True)
    painter.write(x + 24, y, f"×{seen.stock_count}", look.QUIET)
    for number, (name, pile) in enumerate(zip(DISCARDS, seen.discards, strict=True)):
        right = x + 38 + number * 12
        hidden, shown = look.split_buried(pile, 2)
        for step, card in enumerate(reversed(shown), 1):
            painter.write(right - 3 * step, y, f"{look.short(card):>2}", look.number_style(card))
        if hidden:
            painter.write(right - 7, y, f"{f'+{hidden}':>3}", look.QUIET)
        painter.chip(right, y, pile[-1] if pile else None, ui.glow(seat, name))
        _pressable(painter, ui, ui.spot(seat, name), (right, y, 5, 1), (right + 4, y), narrow=True)


def _name(painter: Painter, ui: UiState, seat: int, x: int, y: int, width: int) -> None:
    scene = ui.scene
    to_move = seat == ui.view.turn and not scene.state["result"]
    role = scene.role(seat)
    if scene.rules.teams and role not in ("away", "bot plays", "partner"):
        role = f"team {seat % len(scene.rules.sides) + 1}"
    if to_move:
        painter.write(x, y, "►", look.LIT)
    name = fitted(scene.names[seat], width - 2 - len(role))
    end = painter.write(x + 1, y, name, look.LIT if to_move else look.STRONG)
    painter.write(end + 1, y, role, look.ADVICE if seat == scene.partner else look.QUIET)


def _pressable(
    painter: Painter, ui: UiState, spot: str | None, area: Area, key_at: Point, *, narrow: bool = False
) -> None:
    """A partner's pile can be picked up like one's own."""
    picker = ui.picker
    if spot and not ui.covered and (key := picker.key_for(spot)):
        painter.mark(*area, spot)
        lit = picker.builds(spot) and not picker.picked
        painter.key(*key_at, key, lit=lit, cursor=picker.cursor == spot, narrow=narrow)
