"""What can be done at the table besides moving a card, and when."""

from collections.abc import Iterator
from typing import NamedTuple

from skipbo._engine.moves import Move
from skipbo._terminal.full.ui_state import UiState


class Command(NamedTuple):
    key: str  # as Textual names it
    name: str
    label: str

    @property
    def key_label(self) -> str:
        return {"question_mark": "?", "escape": "Esc", "ctrl+c": "^C"}.get(self.key, self.key.capitalize())


def available(ui: UiState, *, remote: bool) -> Iterator[Command]:
    """Most useful first: the bottom line shows as many as fit."""
    scene, state = ui.scene, ui.scene.state
    if ui.stopping:
        yield from (Command("y", "stop", "stop and count"), Command("escape", "cancel", "play on"))
        return
    if ui.handing_over:
        yield Command("enter", "uncover", "show my hand")
    elif scene.can_start:
        yield Command("enter", "start", "deal")
    elif scene.can_go_on:
        yield Command("enter", "next", "next round" if state["phase"] == "between" else "rematch")
    elif scene.stood_in_for and not scene.legal:
        yield Command("enter", "take_over", "take my seat back")
    elif ui.picker.picked:
        yield Command("escape", "cancel", "put back")
    if scene.legal and not ui.covered:
        if Move("end") in scene.legal:
            yield Command("f", "end", "end turn")
        if state["can_undo"]:
            yield Command("u", "undo", "undo")
        if state["hints"]:
            yield Command("h", "hint", "hint")
    elif scene.bot_to_move:
        yield Command("space", "skip", "skip")
    if state["result"]:
        yield Command("k", "save", "keep record")
    if remote and scene.me:
        yield Command("t", "talk", "talk")
    if scene.view:
        yield Command("d", "piles", "piles")
    yield Command("l", "log", "log")
    if scene.view:
        yield Command("p", "scores", "points")
    if not remote:
        yield Command("m", "menu", "menu")
    if state["can_take_back"] and scene.legal:
        yield Command("b", "back", "take back")
    if scene.can_stop:
        yield Command("n", "ask_to_stop", "count now")


ALWAYS = (Command("question_mark", "help", "help"), Command("ctrl+c", "quit", "quit"))
