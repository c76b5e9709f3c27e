"""The screen on which a game is played."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from skipbo._tables.errors import TableError
from skipbo._tables.model.state import State
from skipbo._terminal import status
from skipbo._terminal.full import layout, look, pages
from skipbo._terminal.full.commands import ALWAYS, Command, available
from skipbo._terminal.full.look import Painter
from skipbo._terminal.full.pace import Pace
from skipbo._terminal.full.picking import BUILDING, KEYS
from skipbo._terminal.full.ui_state import UiState
from skipbo._terminal.scene import Scene, scenes
from skipbo._terminal.session import Session

_NEWS_KEPT = 1000
_ECHO_TIMEOUT = 5  # seconds to wait for our own move to come round on the socket
_STEPS = {"left": -1, "up": -1, "shift+tab": -1, "right": 1, "down": 1, "tab": 1}
_SPEED_KEYS = {"plus": 1, "equals_sign": 1, "minus": -1}

_Handler = Callable[[UiState, str], Awaitable[None]]


class CanvasWidget(Widget):
    """Shows whatever was painted last."""

    ALLOW_SELECT = False
    painter = Painter(0, 0, colour=False)

    def render_line(self, y: int) -> Strip:
        segments = self.painter.segments(y) if y < self.painter.height else []
        return Strip(segments).adjust_cell_length(self.size.width, look.TABLE)


class TableScreen(Screen[None]):
    class Left(Message):
        """The player wants the menu, or the table is gone for good."""

        def __init__(self, error: TableError | None = None) -> None:
            super().__init__()
            self.error = error

    def __init__(self, session: Session, pace: Pace) -> None:
        super().__init__()
        self.session = session
        self.ui: UiState | None = None
        self.canvas = CanvasWidget()
        self._pace = pace
        self._arrived: asyncio.Queue[Scene] = asyncio.Queue()
        self._shown = asyncio.Condition()
        # One at a time, so that a key typed ahead meets the table as the key before it left it.
        self._inputs: asyncio.Queue[tuple[_Handler, str]] = asyncio.Queue()
        self._pressed: str | None = None

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        for work in (self._receive(), self._present(), self._handle_inputs()):
            self.run_worker(work)
        self.set_interval(1, self._tick)

    def on_resize(self) -> None:
        self._paint()

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()  # or it would also close the page that it opens
        self._inputs.put_nowait((self._key, event.key.lower()))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.canvas.painter.spot_at(*event.screen_offset) if event.button == 1 else None
        if self._pressed and self._pressed in KEYS:
            self._inputs.put_nowait((self._point, self._pressed))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, self._pressed = self._pressed, None
        spot = self.canvas.painter.spot_at(*event.screen_offset)
        if pressed and pressed in KEYS and spot in KEYS and spot != pressed:
            self._inputs.put_nowait((partial(self._point, dropped_on=spot), pressed))
        elif spot and spot == pressed and spot not in KEYS:
            self._inputs.put_nowait((self._point, spot))

    def _commands(self, ui: UiState) -> list[Command]:
        return list(available(ui, remote=self.session.remote))

    def _tick(self) -> None:
        if self.ui and (self.ui.timer_ends or self.ui.scene.settings.minutes):
            self._paint()

    def _paint(self) -> None:
        painter = Painter(*self.app.size, colour=not self.app.no_color)
        if self.ui:
            layout.paint(painter, self.ui, self._commands(self.ui))
        self.canvas.painter = painter
        self.canvas.refresh()

    async def _receive(self) -> None:
        try:
            async with aclosing(scenes(self.session)) as stream:
                async for scene in stream:
                    self._arrived.put_nowait(scene)
        except TableError as error:
            self.post_message(self.Left(error))

    async def _present(self) -> None:
        while True:
            scene = await self._arrived.get()
            if scene.event and not scene.plays_here(scene.event.seat):
                await self._pace.wait(backlog=self._arrived.qsize())
            ui = self._show(scene)
            if scene.event and scene.event.completed:
                ui.completing = True
                self._paint()
                await self._pace.wait(backlog=self._arrived.qsize())
                ui.completing = False
                self._pace.note_move()
            if scene.legal or scene.state["result"]:
                self._pace.resume()
            self._paint()
            async with self._shown:
                self._shown.notify_all()

    def _show(self, scene: Scene) -> UiState:
        ui = self.ui = self.ui or UiState(scene)
        last, ui.scene = ui.scene, scene
        if last.state["version"] != scene.state["version"]:
            hint, followed = ui.hint, scene.event and scene.event.move == ui.hinted
            rest = hint.moves[1:] if hint and followed else ()
            ui.notice, ui.hint = None, hint._replace(moves=rest) if hint and rest else None
        if self.session.remote and scene.legal and not last.legal:
            self.app.bell()
        if scene.state["said"] and scene.online and scene.news:
            ui.said, ui.notice = scene.news[-1], None
        left = scene.state["time_left"]
        ui.timer_ends = None if left is None else scene.received + left
        ui.news = [*ui.news, *scene.news][-_NEWS_KEPT:]
        ui.stopping &= scene.can_stop
        ui.picker.show(scene)
        if scene.event or last.state["deal"] != scene.state["deal"] or last is scene:
            self._pace.note_move()
        return ui

    async def _handle_inputs(self) -> None:
        while True:
            handle, name = await self._inputs.get()
            if ui := self.ui:
                ui.notice, was_asked = None, ui.stopping
                try:
                    await handle(ui, name)
                except TableError as error:
                    ui.notice = str(error), look.ALARM
                if was_asked:
                    ui.stopping = False
                self._paint()

    async def _key(self, ui: UiState, key: str) -> None:
        picker = ui.picker
        commands = {command.key: command.name for command in (*self._commands(ui), *ALWAYS)}
        if key in commands:
            await self._run(ui, commands[key])
        elif ui.stopping:
            return
        elif key in _SPEED_KEYS:
            ui.notice = f"Speed: {self._pace.change(_SPEED_KEYS[key])}.", look.ADVICE
        elif ui.covered or not ui.scene.legal:
            return
        elif key in ("f", "u", "h"):  # not on offer just now, and the table will say why
            await self._run(ui, {"f": "end", "u": "undo", "h": "hint"}[key])
        elif key in _STEPS:
            picker.step(_STEPS[key])
        elif picker.wild_on and key.isdigit():
            picker.type_digit(key)
        elif spot := picker.cursor if key in ("enter", "space") else picker.spot_for(key):
            await self._point(ui, spot)

    async def _point(self, ui: UiState, spot: str, dropped_on: str | None = None) -> None:
        picker = ui.picker
        if spot in (command.name for command in (*self._commands(ui), *ALWAYS)):
            await self._run(ui, spot)
        elif ui.handing_over:
            await self._run(ui, "uncover")
        elif spot in BUILDING and not picker.picked and not dropped_on and ui.scene.legal:
            ui.notice = "Pick a card first, and then the pile for it.", look.ADVICE
        elif move := picker.drop(spot, dropped_on) if dropped_on else picker.press(spot):
            await self._move(ui, move)

    async def _move(self, ui: UiState, move: str) -> None:
        ui.said = None
        await self._act(ui, "moves", version=ui.scene.state["version"], move=move)

    async def _act(self, ui: UiState, action: str, **body: object) -> None:
        await self._shown_after(self.session.act(ui.scene.state, action, **body))

    async def _shown_after(self, request: Awaitable[State]) -> None:
        """Returns once the outcome is on show."""
        answer = await request

        def caught_up() -> bool:
            return self.ui is not None and self.ui.scene.state["version"] >= answer["version"]

        with suppress(TimeoutError):
            async with asyncio.timeout(_ECHO_TIMEOUT), self._shown:
                await self._shown.wait_for(caught_up)

    async def _run(self, ui: UiState, command: str) -> None:
        session, scene, state = self.session, ui.scene, ui.scene.state
        match command:
            case "uncover":
                ui.uncovered = scene.turn_key
            case "cancel":
                ui.picker.cancel()
            case "skip":
                self._pace.skip()
            case "start":
                await self._act(ui, "start")
            case "next":
                await self._act(ui, "next", deal=state["deal"])
            case "ask_to_stop":
                ui.stopping = True
            case "stop":
                self._pace.skip()
                await self._shown_after(session.stop(state))
            case "take_over":
                await session.take_over(state)
            case "end":
                await self._move(ui, "end")
            case "undo" | "back":
                await self._act(ui, "undo", version=state["version"], turn=command == "back")
            case "hint":
                ui.hint = await session.hint(state)
                ui.picker.cancel()
            case "save":
                ui.notice = await session.save_record(state), look.ADVICE
            case "talk":
                self._open(pages.ChatInput(lambda text: self._inputs.put_nowait((self._say, text))))
            case "piles" if scene.view:
                self._open(pages.piles_page(scene, scene.view))
            case "log":
                self._open(pages.Page("What has happened", ui.news, at_end=True))
            case "scores":
                self._open(pages.Page("Points", status.score_sheet(scene)))
            case "help":
                self._open(pages.help_page(scene.rules, scene.settings))
            case "menu":
                self.post_message(self.Left())
            case "quit":
                self.app.exit()

    async def _say(self, ui: UiState, text: str) -> None:
        await self.session.act(ui.scene.state, "chat", text=text)

    def _open(self, page: Screen[None]) -> None:
        while not self._inputs.empty():  # These were meant for the page, and must not move a card.
            self._inputs.get_nowait()
        self.app.push_screen(page)
