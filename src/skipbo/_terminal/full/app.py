"""The Textual application: a home screen and a table."""

import os
from typing import Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from skipbo._tables.errors import TableError
from skipbo._terminal.full import look
from skipbo._terminal.full.home import HomeScreen
from skipbo._terminal.full.pace import Pace
from skipbo._terminal.full.pages import Page
from skipbo._terminal.full.table import TableScreen
from skipbo._terminal.local import LocalGames
from skipbo._terminal.new_game import NewGame
from skipbo._terminal.session import Session
from skipbo._terminal.status import farewell

_THEME = Theme(
    name="skipbo",
    primary=look.GOLD,
    foreground=look.INK,
    background=look.FELT,
    surface=look.PANEL,
    panel=look.PANEL,
)


class SkipBoApp(App[TableError]):
    """Opens on the session's table, or else on the home screen. Returns the error that ended it, if any."""

    TITLE = "Skip-Bo"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+d", "quit", priority=True)]

    def __init__(self, session: Session | None, games: LocalGames | None, speed: str) -> None:
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)  # Empty means unset, but not to Textual.
        # With `ansi_color`, Textual leaves colours out, where it would otherwise turn them grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.table: TableScreen | None = None
        self._session, self._games, self._pace = session, games, Pace(speed)

    async def on_mount(self) -> None:
        self.register_theme(_THEME)
        self.theme = _THEME.name
        await self.push_screen(self._table_for(self._session) if self._session else await self._home())

    async def on_home_screen_chosen(self, chosen: HomeScreen.Chosen) -> None:
        games, game = self._games, chosen.game
        if games is None or not isinstance(self.screen, HomeScreen):
            return  # a second Enter, while the first was being dealt with
        try:
            session = await (games.deal(game) if isinstance(game, NewGame) else games.resume(game))
        except TableError as error:
            await self.push_screen(Page("The game cannot be opened", [str(error)]))
        else:
            await self.switch_screen(self._table_for(session))

    async def on_table_screen_left(self, left: TableScreen.Left) -> None:
        if left.error:
            self.exit(left.error)
        elif self.screen is self.table:
            await self.switch_screen(await self._home())

    def _table_for(self, session: Session) -> Screen[Any]:
        self.table = TableScreen(session, self._pace)
        return self.table

    async def _home(self) -> Screen[Any]:
        assert self._games
        try:
            return HomeScreen(await self._games.saved(), self._games.usual_game)
        except TableError as error:
            self.exit(error)
            return Screen()


async def play_full_screen(session: Session | None, games: LocalGames | None, speed: str) -> int:
    """Returns the exit status."""
    app = SkipBoApp(session, games, speed)
    if error := await app.run_async():
        raise error
    if table := app.table:
        print(farewell(table.session, table.ui.scene if table.ui else None))
    return app.return_code or 0
