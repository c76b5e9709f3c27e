"""The cards on the table: building piles, the player's own, and the boxes that stand in for them."""

from rich.style import Style

from skipbo._terminal import status
from skipbo._terminal.full import look
from skipbo._terminal.full.canvas import fitted
from skipbo._terminal.full.look import BACK, CARD_HEIGHT, CARD_WIDTH, Glow, Painter
from skipbo._terminal.full.picking import BUILDING, DISCARDS, HAND
from skipbo._terminal.full.ui_state import WIDTH, UiState
from skipbo._terminal.words import safe_text

ROWS = 2 * (CARD_HEIGHT + 1)
_HAND_AT, _DISCARDS_AT, _BUILDING_AT, _BUILDING_PITCH = 11, 50, 9, 10
_BOX_WIDTH = 60


def paint(painter: Painter, ui: UiState, x: int, y: int) -> None:
    painter.ground = look.MAT
    painter.fill(x, y, _DISCARDS_AT - 1, CARD_HEIGHT + 1, look.TEXT)
    painter.card(x + 1, y, BACK if ui.view.draw_count else None)
    painter.centre(x + 1, y + CARD_HEIGHT, CARD_WIDTH + 1, f"draw {ui.view.draw_count}", look.QUIET)
    _building(painter, ui, x + _BUILDING_AT, y)
    painter.ground = look.TABLE

    low, seat = y + CARD_HEIGHT + 1, ui.front
    mine, captions = ui.view.seats[seat], low + CARD_HEIGHT
    _pile(painter, ui, "S", x + 1, low, mine.stock_top)
    painter.write(x + 1, captions, f"stock {mine.stock_count}", look.STRONG)

    full = ui.view.rules.hand
    backs = [BACK if place < mine.hand_count else None for place in range(full)]
    for place, card in enumerate(backs if ui.covered else ui.picker.hand):
        if card is not None:
            _pile(painter, ui, HAND[place], x + _HAND_AT + place * CARD_WIDTH, low, card)
    scene = ui.scene
    whose = f"{fitted(scene.names[seat], 26)}'s" if scene.shared_keyboard or scene.seat is None else "your"
    painter.centre(x + _HAND_AT, captions, full * CARD_WIDTH, f"{whose} hand", look.QUIET)

    for number, (name, pile) in enumerate(zip(DISCARDS, mine.discards, strict=True)):
        left = x + _DISCARDS_AT + number * CARD_WIDTH
        hidden, shown = look.split_buried(pile, CARD_HEIGHT + 1)
        for row, card in enumerate(reversed(shown), 1):
            painter.buried(left, low - row, card)
        if hidden:
            painter.centre(left, y, CARD_WIDTH, f"+{hidden}", look.QUIET)
        above = len(shown) + bool(hidden)
        painter.mark(left, low - above, CARD_WIDTH, above, name if ui.picker.picked in HAND else "piles")
        _pile(painter, ui, name, left, low, pile[-1] if pile else None)
    painter.centre(x + _DISCARDS_AT, captions, 4 * CARD_WIDTH, "discard piles", look.QUIET)


def _building(painter: Painter, ui: UiState, x: int, y: int) -> None:
    event, highest = ui.scene.event, ui.view.rules.highest
    for number, (name, (value, cards)) in enumerate(zip(BUILDING, ui.view.building, strict=False)):
        left, top = x + number * _BUILDING_PITCH, cards[-1] if cards else value or None
        needs = f"needs {value + 1}" if value or ui.view.rules.start == "one" else "any card"
        if ui.completing and event and event.move.target == name:
            top, value = event.card, highest
        _pile(painter, ui, name, left + 2, y, top, value)
        style = look.LIT if ui.glow(None, name) is Glow.TARGET else look.TEXT
        caption = "complete" if value == highest else needs
        painter.centre(left + 1, y + CARD_HEIGHT, _BUILDING_PITCH - 1, caption, style)


def _pile(
    painter: Painter, ui: UiState, spot: str, x: int, y: int, card: int | None, value: int | None = None
) -> None:
    picker, glow = ui.picker, ui.glow(None if spot in BUILDING else ui.front, spot)
    painter.card(x, y, card, glow, value)
    painter.mark(x, y, CARD_WIDTH, CARD_HEIGHT, spot)
    if not ui.covered and (key := picker.key_for(spot)):
        lit = glow is Glow.TARGET if picker.picked else picker.builds(spot)
        painter.key(x + 2, y + CARD_HEIGHT - 1, key, lit=lit, cursor=picker.cursor == spot)


def paint_result(painter: Painter, ui: UiState, x: int, y: int) -> None:
    rows = [(f"{'stock':>8}{'points':>8}", "", look.QUIET)]
    for names, stock, points in status.standings(ui.scene):
        rows.append((f"{stock:>8}{points:>8}", names, look.TEXT))
    _box(painter, x, y, list(status.outcome(ui.scene)), rows)


def paint_lobby(painter: Painter, ui: UiState, x: int, y: int) -> None:
    scene = ui.scene
    rows = []
    for seat, name in enumerate(scene.names):
        notes = ("you" * scene.plays_here(seat), "host" * (seat == scene.state["host"]), scene.role(seat))
        style = look.TEXT if scene.state["seats"][seat] else look.QUIET
        rows.append((", ".join(filter(None, notes)), f"{seat + 1}  {name}", style))
    _box(painter, x, y, [f"Table {safe_text(scene.state['code'])}"], rows)


def _box(painter: Painter, x: int, y: int, titles: list[str], rows: list[tuple[str, str, Style]]) -> None:
    """Each row is its right-hand text, its left-hand text, and a style."""
    height = min(len(titles) + len(rows) + 4, ROWS)
    left, top, inner = x + (WIDTH - _BOX_WIDTH) // 2, y + (ROWS - height) // 2, _BOX_WIDTH - 6
    painter.fill(x, y, WIDTH, ROWS, look.TEXT)
    painter.frame(left, top, _BOX_WIDTH, height, Glow.TARGET)
    for row, title in enumerate(titles, top + 1):
        painter.centre(left + 2, row, _BOX_WIDTH - 4, title, look.LIT)
    for row, (right, text, style) in enumerate(rows, top + len(titles) + 2):
        painter.write(left + 3, row, fitted(text, inner - len(right) - 1), style)
        painter.write(left + 3 + inner - len(right), row, right, style)
