"""What opens over the table: help, piles, the log, scores, and a line to chat in."""

from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.events import Click
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from skipbo._engine.rules import Rules
from skipbo._engine.view import View
from skipbo._tables.commands.text import CHAT_LIMIT
from skipbo._tables.model.settings import Settings
from skipbo._terminal import words
from skipbo._terminal.full import look
from skipbo._terminal.scene import Scene

_KEYS = (
    ("1-5  S  Q W E R", "pick up from your hand, stock or discard piles"),
    ("A  Z X C V", "in teams: from your partner's stock or discards"),
    ("then 1-4", "put it on a building pile"),
    ("or Q W E R", "discard it, which ends your turn"),
    ("Arrows  Enter  Esc", "or point at a card or pile, press it, put it back"),
    ("Mouse", "or click a card and then a lit pile, or drag it there"),
    ("F  U  B", "end the turn; undo a move; take back a solo turn"),
    ("H  D  L  P", "hint; every discard pile in full; log; points"),
    ("Space  + -", "skip to your turn; show others faster or slower"),
    ("T  K", "talk at a server's table; keep a round's record"),
    ("N", "as the host, stop this round now and count it"),
    ("M  Ctrl-C", "menu; quit. The game is saved after every move"),
)


class Page(ModalScreen[None]):
    """Shows only Rich objects, so that no text is ever read as markup."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,space,q,d,l,p,question_mark", "dismiss")]

    def __init__(self, title: str, parts: Iterable[RenderableType], *, at_end: bool = False) -> None:
        super().__init__()
        self._title, self._at_end = title, at_end
        self._content = Group(*(Text(part) if isinstance(part, str) else part for part in parts))

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="box") as box:
            box.border_title, box.border_subtitle = self._title, "↑↓ scroll · Esc or a click closes"
            yield Static(self._content)

    def on_mount(self) -> None:
        if self._at_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def on_click(self, event: Click) -> None:
        if event.widget is not self.query_one(VerticalScroll).vertical_scrollbar and self.is_active:
            self.dismiss()


class ChatInput(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, send: Callable[[str], None]) -> None:
        super().__init__()
        self._send = send

    def compose(self) -> ComposeResult:
        line = Input(max_length=CHAT_LIMIT, classes="box")
        line.border_title, line.border_subtitle = "Say to the table", "Enter sends · Esc closes"
        yield line

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.is_active:
            self.dismiss()
            if event.value.strip():
                self._send(event.value)


def help_page(rules: Rules, goal: Settings) -> Page:
    keys = Table.grid(padding=(0, 2))
    for names, meaning in _KEYS:
        keys.add_row(Text(names, look.LIT), Text(meaning))
    aim, *rest = words.describe_rules(rules, goal)
    lit = "A card whose key is lit fits a building pile. W is a wild."
    return Page("How to play", [Text(aim, look.STRONG), lit, "", keys, *(f"\n{part}" for part in rest)])


def piles_page(scene: Scene, view: View) -> Page:
    return Page("Discard piles, from the bottom card to the top", _piles(scene, view))


def _piles(scene: Scene, view: View) -> Iterator[RenderableType]:
    for step in range(len(view.seats)):
        seat = (step + (scene.seat or 0)) % len(view.seats)
        seen = view.seats[seat]
        counts = f"  {seen.stock_count} in the stock, {seen.hand_count} in the hand"
        yield Text.assemble("\n" * bool(step), (scene.names[seat], look.STRONG), (counts, look.QUIET))
        grid = Table.grid(padding=(0, 2))
        grid.add_column(no_wrap=True)
        for number, pile in enumerate(seen.discards, 1):
            cards = [Text(look.short(card), look.number_style(card)) for card in pile[:-1]]
            cards += [Text(f"[{look.short(card)}]", look.face_style(card)) for card in pile[-1:]]
            if cards:
                grid.add_row(Text(f"pile {number}", look.QUIET), Text(" ").join(cards))
        yield grid if grid.rows else Text("no discards", look.QUIET)
    yield Text(f"\nDraw pile: {view.draw_count}. Set aside: {len(view.completed)}.", look.QUIET)
