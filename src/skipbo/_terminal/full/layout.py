"""The whole table screen, from the title line to the keys."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from skipbo._terminal import status, words
from skipbo._terminal.full import board, look, others
from skipbo._terminal.full.canvas import fitted
from skipbo._terminal.full.commands import ALWAYS, Command
from skipbo._terminal.full.look import Painter
from skipbo._terminal.full.picking import BUILDING, KEYS
from skipbo._terminal.full.ui_state import HEIGHT, WIDTH, UiState
from skipbo._terminal.goal import round_name
from skipbo._text.words import listed

_NEWS_ROWS, _MOST_NEWS_ROWS = 2, 8
_TOO_SMALL = ("The table needs a window of", f"{WIDTH} columns and {HEIGHT} rows.", "Or: skipbo play --plain")


def paint(painter: Painter, ui: UiState, commands: Sequence[Command]) -> None:
    if painter.width < WIDTH or painter.height < HEIGHT:
        for row, line in enumerate(_TOO_SMALL, painter.height // 2 - 1):
            painter.centre(0, row, painter.width, line, look.STRONG)
        return
    view, spare = ui.scene.view, painter.height - HEIGHT
    rows = others.rows_needed(view, spare) if view else others.PANEL_HEIGHT
    spare -= rows - others.PANEL_HEIGHT
    gap = min(spare // 3, 1)
    news_rows = min(_NEWS_ROWS + spare - 3 * gap, _MOST_NEWS_ROWS)
    x, y = (painter.width - WIDTH) // 2, 1 + gap + (spare - 3 * gap + _NEWS_ROWS - news_rows) // 2
    middle = y + rows + gap

    _title(painter, ui, x)
    if view is None:
        board.paint_lobby(painter, ui, x, middle - 4)
    else:
        others.paint(painter, ui, x, y, rows)
        if ui.scene.state["result"] and not ui.completing:
            board.paint_result(painter, ui, x, middle)
        else:
            board.paint(painter, ui, x, middle)
    news_at = middle + board.ROWS + gap
    _news(painter, ui, x, news_at, news_rows)
    _prompt(painter, ui, x, news_at + news_rows)
    _keys(painter, commands, x, painter.height - 1)


def _title(painter: Painter, ui: UiState, x: int) -> None:
    scene = ui.scene
    painter.fill(0, 0, painter.width, 1, look.BAR)
    end = painter.write(x + 1, 0, "SKIP-BO", look.BAR + look.LIT)
    standing = "  ".join(_standing(ui)) if scene.view else ""
    right = x + WIDTH - 1 - len(standing)
    # Once the cards are dealt, the right-hand side has the number of rounds and the clock.
    goal = replace(scene.settings, rounds=None, minutes=None) if scene.view else scene.settings
    title = fitted(words.game_title(scene.rules, goal), right - end - 4)
    painter.write(end + 2, 0, title, look.BAR + look.QUIET)
    painter.write(right, 0, standing, look.BAR, "scores")


def _standing(ui: UiState) -> Iterator[str]:
    scene, scores = ui.scene, ui.scene.state["scores"]
    if scene.smaller_search:
        yield "bots play weaker"
    if left := scene.round_time_left:
        yield "{}:{:02} left".format(*divmod(math.ceil(left), 60))
    elif left is not None:
        yield "last turns"
    if scene.settings.is_match:
        rivals = (score for seat, score in enumerate(scores) if seat not in (ui.front, scene.partner))
        best = min(rivals) if scene.settings.lowest_wins else max(rivals)
        yield f"{round_name(scene.settings, scene.state['round'])}: {scores[ui.front]} to {best}"


def _news(painter: Painter, ui: UiState, x: int, y: int, rows: int) -> None:
    if ui.picker.wild_on:
        for number, spot in enumerate(ui.picker.numbers(), 1):
            chosen = spot == ui.picker.cursor
            label = f"►{number:>2}◄" if chosen else f"{number:>3} "
            style = look.CURSOR if chosen else look.face_style(number)
            painter.write(x + 5 * number - 4, y + rows - 1, label, style, spot)
        return
    if notice := ui.notice or (ui.hint and (ui.hint.reason, look.ADVICE)):
        text, style = notice
        wrapped = [line.plain for line in Text(text).wrap(Console(), WIDTH - 2)]
        lines = [(line, style) for line in (*wrapped[:rows], " ".join(wrapped[rows:])) if line]
        painter.fill(x, y + rows - len(lines), WIDTH, 1, look.TEXT)  # A long one covers the cards' captions.
    else:
        lines = [(line, look.QUIET) for line in ui.news[-rows:]]
        lines[-1:] = [(line, look.TEXT) for line, _ in lines[-1:]]
        if ui.said and ui.said not in ui.news[-rows:]:
            lines[0] = (ui.said, look.QUIET)
        lines = [(line, look.ADVICE if line == ui.said else style) for line, style in lines]
    for row, (line, style) in enumerate(lines, y + rows - len(lines)):
        painter.write(x + 1, row, fitted(line, WIDTH - 2), style, "log")


def _prompt(painter: Painter, ui: UiState, x: int, y: int) -> None:
    scene = ui.scene
    mine = scene.online and (scene.legal or scene.can_start or scene.can_go_on or ui.stopping)
    style = look.CALL if mine else look.BAR + (look.STRONG if scene.online else look.ALARM)
    painter.fill(x, y, WIDTH, 1, style)
    timer = ""
    if ui.timer_ends is not None and (left := ui.timer_ends - time.monotonic()) < 600:
        timer = f" {max(0, round(left))} s"
    painter.write(x + 1, y, fitted(_expected(ui), WIDTH - 2 - len(timer)), style)
    painter.write(x + WIDTH - 1 - len(timer), y, timer, style)


def _expected(ui: UiState) -> str:
    scene, picker = ui.scene, ui.picker
    if not scene.online:
        return status.expected(scene)
    if ui.stopping:
        return "End this round now? The smallest stock wins it. Press Y to stop and count."
    if ui.handing_over:
        return f"Pass the keyboard to {fitted(scene.names[ui.front], 30)}, who presses Enter."
    if picker.wild_on:
        return "Which number is this wild? Type it and press Enter, or click it."
    if picker.picked:
        builds = [target[1] for target in picker.targets() if target in BUILDING]
        ways = [f"press {listed(builds, 'or')} to build"] if builds else []
        if discards := [KEYS[target].upper() for target in picker.targets() if target not in BUILDING]:
            ways.append(f"{'' if builds else 'press '}{listed(discards, 'or')} to discard and end your turn")
        text = "; ".join(ways) or "that card fits nowhere just now: Esc puts it back"
        return f"{text[0].upper()}{text[1:]}."
    if ui.hinted:
        return f"Hint: {words.describe_move(ui.hinted)}."
    if scene.stood_in_for and not (scene.legal or scene.can_go_on):
        return f"{status.expected(scene)} Press Enter to take your seat back."
    if scene.can_start or scene.can_go_on:
        return f"{status.expected(scene)} Press Enter to {'deal' if scene.can_start else 'play on'}."
    text, how = status.expected(scene), " Pick a card by its key, or click."
    return text + how if scene.legal and cell_len(text + how) <= WIDTH - 2 and picker.sources() else text


def _keys(painter: Painter, commands: Sequence[Command], x: int, y: int) -> None:
    def width_of(command: Command) -> int:
        return len(command.key_label) + len(command.label) + 3

    def write(left: int, command: Command) -> None:
        end = painter.write(left, y, command.key_label, look.LIT, command.name)
        painter.write(end, y, f" {command.label}", look.QUIET, command.name)

    left, right = x + 1, x + WIDTH + 1
    for command in reversed(ALWAYS):
        right -= width_of(command)
        write(right, command)
    for command in commands:
        if left + width_of(command) <= right:
            write(left, command)
            left += width_of(command)
