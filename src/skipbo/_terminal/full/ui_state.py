"""Everything that the table's screen shows at one moment."""

from dataclasses import dataclass, field

from rich.style import Style

from skipbo._engine.moves import Move
from skipbo._engine.view import View
from skipbo._terminal.full.look import Glow
from skipbo._terminal.full.picking import Picker
from skipbo._terminal.scene import Scene
from skipbo._terminal.session import Hint

WIDTH, HEIGHT = 80, 24


@dataclass
class UiState:
    scene: Scene
    picker: Picker = field(default_factory=Picker)
    news: list[str] = field(default_factory=list)
    notice: tuple[str, Style] | None = None  # shown in place of the news
    hint: Hint | None = None  # what is left of it, for as long as the player follows it
    said: str | None = None  # the last chat line, which stays in sight until the player moves
    uncovered: tuple[int, int] | None = None  # the deal and turn whose hand is on show at a shared keyboard
    timer_ends: float | None = None
    stopping: bool = False  # The host is being asked whether to stop and count.
    completing: bool = False  # The 12 that has just completed a pile is still on show.

    @property
    def view(self) -> View:
        """Only once the cards are dealt."""
        assert self.scene.view
        return self.scene.view

    @property
    def front(self) -> int:
        """The seat at the bottom of the screen."""
        return self.scene.seat or 0

    @property
    def hinted(self) -> Move | None:
        return self.hint.moves[0] if self.hint else None

    @property
    def covered(self) -> bool:
        scene = self.scene
        return scene.seat is None or (scene.shared_keyboard and self.uncovered != scene.turn_key)

    @property
    def handing_over(self) -> bool:
        return bool(self.scene.legal) and self.covered

    def spot(self, seat: int, pile: str) -> str | None:
        """What pressing one of a seat's piles means, if the player could play from it."""
        return {self.scene.seat: pile, self.scene.partner: f"P{pile}"}.get(seat)

    def glow(self, seat: int | None, pile: str) -> Glow:
        """`seat` is the pile's owner; None for a building pile."""
        picker, event = self.picker, self.scene.event
        spot = pile if seat is None else self.spot(seat, pile)
        if spot and spot in (picker.picked, picker.wild_on):
            return Glow.PICKED
        if picker.picked:
            return Glow.TARGET if spot in picker.targets() and not picker.wild_on else Glow.NONE
        if self.hinted:
            hinted = spot and picker.name_of(spot) in (self.hinted.source, self.hinted.target)
            return Glow.MOVED if hinted else Glow.NONE
        if event and not self.view.legal and not self.scene.plays_here(event.seat):
            partners = any(seat in side and event.seat in side for side in self.scene.rules.sides)
            name = pile if seat in (None, event.seat) else f"P{pile}" if partners else None
            return Glow.MOVED if name and name in (event.move.source, event.move.target) else Glow.NONE
        return Glow.NONE
