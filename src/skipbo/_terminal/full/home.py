"""The first screen: resume a game, or deal a new one."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from skipbo._engine.layout import WILD
from skipbo._tables.model.state import UnfinishedGame
from skipbo._terminal import words
from skipbo._terminal.full import look, pages
from skipbo._terminal.full.look import CARD_HEIGHT, CARD_WIDTH, Painter
from skipbo._terminal.full.setup import SetupScreen
from skipbo._terminal.full.table import CanvasWidget
from skipbo._terminal.new_game import NewGame

_LOGO = (3, 4, 5, WILD, 7, 8, 9)


class HomeScreen(Screen[None]):
    class Chosen(Message):
        def __init__(self, game: NewGame | UnfinishedGame) -> None:
            super().__init__()
            self.game = game

    def __init__(self, saved: Sequence[UnfinishedGame], usual: NewGame) -> None:
        super().__init__()
        self._saved, self._usual = saved, usual

    def compose(self) -> ComposeResult:
        logo = CanvasWidget()
        logo.painter = Painter(len(_LOGO) * CARD_WIDTH, CARD_HEIGHT, colour=not self.app.no_color)
        for place, card in enumerate(_LOGO):
            logo.painter.card(place * CARD_WIDTH, 0, card)
        usual = self._usual
        resumes = [_option(str(at), "Resume", words.saved_game(game)) for at, game in enumerate(self._saved)]
        options = [
            *resumes[:1],
            _option("play", "New game", f"{words.game_title(usual.rules, usual.settings)}: {usual.summary}"),
            _option("setup", "Set up…", "choose players, rules, teams or a match"),
            _option("help", "How to play", ""),
            _option("quit", "Quit", ""),
            *([None, *resumes[1:]] if resumes[1:] else []),
        ]
        with Vertical(id="logo"):
            yield logo
        yield Static(Text("S K I P - B O", look.LIT), classes="centred")
        with Vertical(id="menu"):
            yield OptionList(*options, classes="box")
        yield Static("↑↓ choose · Enter or a click opens · Ctrl-C quits", classes="centred quiet")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        match event.option.id:
            case "play":
                self._choose(self._usual)
            case "setup":
                self.app.push_screen(SetupScreen(self._usual), self._choose)
            case "help":
                self.app.push_screen(pages.help_page(self._usual.rules, self._usual.settings))
            case "quit":
                self.app.exit()
            case str(number):
                self._choose(self._saved[int(number)])

    def _choose(self, game: NewGame | UnfinishedGame | None) -> None:
        if game:
            self.post_message(self.Chosen(game))


def _option(key: str, title: str, detail: str) -> Option:
    return Option(Text.assemble((f" {title:<13}", look.STRONG), detail), id=key)
