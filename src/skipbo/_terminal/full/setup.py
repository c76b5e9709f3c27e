"""The form for a new game."""

from collections.abc import Iterable
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

from skipbo._bots.levels import BOT_NAMES
from skipbo._engine.errors import SkipBoError
from skipbo._engine.layout import MAX_PLAYERS, PLACES
from skipbo._engine.rules import Rules
from skipbo._engine.words import counted
from skipbo._tables.errors import TableError
from skipbo._tables.text import NAME_LIMIT
from skipbo._terminal import words
from skipbo._terminal.full import look
from skipbo._terminal.plan import Plan

_NO_YES = {False: "no", True: "yes"}
_PRESETS = {"open": "open: any card starts", "classic": "classic: as in the box"}
_TARGETS = (100, 250, 500, 1000)
_HOUSE_RULES: dict[str, tuple[str, dict[Any, str]]] = {
    "start": ("A pile starts", {"any": "with any card", "one": "with a 1"}),
    "completed": (
        "A pile at 12",
        {"restart": "is replaced", "shuffle": "is shuffled in", "aside": "is set aside"},
    ),
    "discard": ("Discarding", {"optional": "is optional", "required": "ends every turn"}),
    "first_turn_piles": (
        "First turn",
        {n: f"start {counted(n, 'pile')}" for n in range(1, PLACES + 1)},
    ),
    "wild_discard": ("Discard wilds", _NO_YES),
}


class SetupScreen(ModalScreen[Plan]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss"), Binding("ctrl+s", "deal")]

    def __init__(self, usual: Plan) -> None:
        super().__init__()
        self._usual = usual
        self._preset = words.preset_of(usual.rules) or ("open" if usual.rules.start == "any" else "classic")

    def compose(self) -> ComposeResult:
        usual, rules = self._usual, self._usual.rules
        occupants = {"": "nobody", "person": "a person", **{level: level for level in BOT_NAMES}}
        standard = rules.stock == Rules.preset(self._preset, players=rules.players).stock
        targets = {0: "one round", **{n: f"match to {n}" for n in sorted({*_TARGETS, usual.target or 500})}}
        starters = {0: "anyone", **{seat: f"seat {seat}" for seat in range(1, MAX_PLAYERS + 1)}}
        with Vertical(classes="box") as box:
            box.border_title, box.border_subtitle = (
                "New game",
                "Tab moves · Enter opens · Ctrl-S deals · Esc closes",
            )
            with Horizontal(id="columns"):
                with Vertical():
                    yield Label("Seat   Person or bot  Name     Stock", classes="heading")
                    for seat, player in enumerate((*usual.players, *[""] * MAX_PLAYERS)[:MAX_PLAYERS]):
                        kind = player if player in BOT_NAMES or not player else "person"
                        stock = "" if standard or not player else str(rules.stock_sizes[seat])
                        with Horizontal(classes="seat"):
                            yield Label(str(seat + 1))
                            yield _select(f"who{seat}", occupants, kind)
                            name = player * (kind == "person")
                            yield Input(name, id=f"name{seat}", max_length=NAME_LIMIT, compact=True)
                            yield Input(
                                stock,
                                id=f"stock{seat}",
                                restrict=r"[0-9]{0,2}",
                                compact=True,
                                classes="stock",
                            )
                    yield Label("")
                    yield _row(
                        "Teams", _select("teams", {False: "no", True: "partners opposite"}, rules.teams)
                    )
                    yield _row("Starts", _select("starter", starters, 0))
                    yield _row(
                        "Hints", _select("hints", {False: "when playing alone", True: "always"}, usual.hints)
                    )
                with Vertical():
                    yield Label("Game", classes="heading")
                    yield _row("Rules", _select("preset", _PRESETS, self._preset))
                    yield _row("Length", _select("target", targets, usual.target or 0))
                    yield Label("")
                    yield Label("House rules", classes="heading")
                    for option, (label, choices) in _HOUSE_RULES.items():
                        yield _row(label, _select(option, choices, getattr(rules, option)))
            yield Static(id="problem")
            with Horizontal(id="buttons"):
                yield Button("Deal", id="deal", variant="primary", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def on_select_changed(self) -> None:
        if (preset := self._chosen("preset")) != self._preset:
            self._preset = preset
            for option in _HOUSE_RULES:
                self.query_one(f"#{option}", Select).value = getattr(Rules.preset(preset), option)
        for seat in range(MAX_PLAYERS):
            name, stock, kind = (
                self._field(f"name{seat}"),
                self._field(f"stock{seat}"),
                self._chosen(f"who{seat}"),
            )
            name.visible, name.placeholder = kind == "person", f"Player {seat + 1}"
            stock.visible, stock.placeholder = bool(kind), str(self._standard_stock())

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "deal":
            self.action_deal()
        else:
            self.dismiss()

    def action_deal(self) -> None:
        try:
            self.dismiss(self._plan())
        except (SkipBoError, TableError) as error:
            problem = str(error).removesuffix(".")
            self.query_one("#problem", Static).update(Text(f"{problem[0].upper()}{problem[1:]}.", look.ALARM))

    def _plan(self) -> Plan:
        seats, players, sizes = self._taken(), [], []
        for seat in seats:
            kind, name, stock = (
                self._chosen(f"who{seat}"),
                self._field(f"name{seat}"),
                self._field(f"stock{seat}"),
            )
            person = name.value.strip() or name.placeholder
            players.append(
                kind if kind != "person" else person.capitalize() if person in BOT_NAMES else person
            )
            sizes.append(int(stock.value or self._standard_stock()))
        options = {option: self._chosen(option) for option in (*_HOUSE_RULES, "teams")}
        rules = Rules(players=len(seats), stock=sizes[0] if len(set(sizes)) == 1 else sizes, **options)
        starter = self._chosen("starter") - 1
        if starter >= 0 and starter not in seats:
            raise SkipBoError(f"seat {starter + 1} cannot start, since nobody sits there")
        first = seats.index(starter) if starter >= 0 else None
        return Plan(tuple(players), rules, self._chosen("target") or None, self._chosen("hints"), first)

    def _taken(self) -> list[int]:
        return [seat for seat in range(MAX_PLAYERS) if self._chosen(f"who{seat}")]

    def _standard_stock(self) -> int:
        return Rules.preset(self._preset, players=max(2, len(self._taken()))).stock_sizes[0]

    def _chosen(self, key: str) -> Any:
        return self.query_one(f"#{key}", Select).value

    def _field(self, key: str) -> Input:
        return self.query_one(f"#{key}", Input)


def _select(key: str, choices: dict[Any, str], value: object) -> Select[Any]:
    options: Iterable[tuple[str, Any]] = [(label, choice) for choice, label in choices.items()]
    return Select(options, value=value, allow_blank=False, compact=True, id=key)


def _row(label: str, field: Widget) -> Horizontal:
    return Horizontal(Label(label), field, classes="row")
