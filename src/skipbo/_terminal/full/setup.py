"""The form for a new game."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Label, Select, Static

from skipbo._bots.levels import BOT_NAMES
from skipbo._engine.errors import SkipBoError
from skipbo._engine.layout import MAX_PLAYERS, PLACES
from skipbo._engine.presets import HOUSE_RULES, closest_preset, has_effect
from skipbo._engine.rules import OPTIONS, PRESET_NAMES, Rules
from skipbo._people.names import NAME_LIMIT
from skipbo._tables.errors import TableError
from skipbo._tables.model.settings import Settings
from skipbo._terminal.full import look
from skipbo._terminal.new_game import NewGame
from skipbo._text.words import counted

_OCCUPANTS = {"": "nobody", "person": "a person", **{level: level for level in BOT_NAMES}}
_ROUNDS, _TARGETS, _MINUTES = (3, 5, 10), (50, 100, 250, 500, 1000), (5, 10, 15, 20, 30, 60)
# An option or value that is not named here is shown as it is spelled.
_LABELS = {
    "start": "A pile starts",
    "completed": "A full pile",
    "discard": "Discarding",
    "first_turn_piles": "First turn",
    "wild_discard": "Discard wilds",
    "must_start": "Nothing fits",
    "restart_waits": "Replace piles",
    "wild_completes": "Wild as last",
    "fill_discards": "Discard on",
    "highest": "Numbers",
    "hand": "A full hand",
    "places": "Build on",
    "copies": "Each number",
}
_VALUE_LABELS: dict[str, dict[Any, str]] = {
    "preset": {
        "open": "open: any card starts",
        "classic": "classic: as in the box",
        "short": "short: for children",
        "spite": "spite: two usual packs",
    },
    "start": {"any": "with any card", "one": "with a 1"},
    "completed": {"restart": "is replaced", "shuffle": "is shuffled in", "aside": "is set aside"},
    "discard": {"optional": "is optional", "required": "ends every turn"},
    "first_turn_piles": {n: f"start {counted(n, 'pile')}" for n in range(1, PLACES + 1)},
    "must_start": {True: "start a pile", False: "start one or discard"},
    "must_play": {"nothing": "nothing", "one_card": "a card, if one fits", "ones": "every 1"},
    "restart_waits": {True: "unless a 1 shows", False: "always: often blocks"},
    "fill_discards": {False: "any pile", True: "empty piles first"},
    "highest": {n: f"1 to {n}" for n in OPTIONS["highest"].values},
    "hand": {n: f"{n} cards" for n in OPTIONS["hand"].values},
    "places": {n: f"{n} piles" for n in OPTIONS["places"].values},
    "copies": {n: f"{n} times" for n in OPTIONS["copies"].values},
    "scoring": {"winner": "winner scores", "cards_left": "cards left, low wins"},
    "teams": {True: "partners opposite"},
    "hints": {False: "when playing alone", True: "always"},
    "starter": {0: "anyone", **{seat: f"seat {seat}" for seat in range(1, MAX_PLAYERS + 1)}},
}


class SetupScreen(ModalScreen[NewGame]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss"), Binding("ctrl+s", "deal")]

    def __init__(self, usual: NewGame) -> None:
        super().__init__()
        self._usual = usual
        self._preset = closest_preset(usual.rules)

    def compose(self) -> ComposeResult:
        usual, rules = self._usual, self._usual.rules
        with Vertical(classes="box") as box:
            box.border_title = "New game"
            box.border_subtitle = "Tab moves · Enter opens · Ctrl-S deals · Esc closes"
            with Horizontal(id="columns"):
                with Vertical():
                    yield Label("Seat   Person or bot  Name     Stock", classes="heading")
                    yield from map(self._seat_row, range(MAX_PLAYERS))
                    yield Label("")
                    yield _row("Teams", "teams", (False, True), rules.teams)
                    yield _row("Starts", "starter", range(MAX_PLAYERS + 1), 0)
                    yield _row("Hints", "hints", (False, True), bool(usual.settings.hints))
                with Vertical():
                    yield Label("Game", classes="heading")
                    yield _row("Rules", "preset", PRESET_NAMES, self._preset)
                    yield from _goal_rows(usual.settings)
                    yield Label("")
                    yield Label("House rules", classes="heading")
                    for name in HOUSE_RULES:
                        label = _LABELS.get(name, name.replace("_", " ").capitalize())
                        yield _row(label, name, OPTIONS[name].values, getattr(rules, name))
            yield Static(id="problem")
            with Horizontal(id="buttons"):
                yield Button("Deal", id="deal", variant="primary", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def _seat_row(self, seat: int) -> Horizontal:
        players, rules = self._usual.players, self._usual.rules
        player = players[seat] if seat < len(players) else ""
        kind = player if player in BOT_NAMES or not player else "person"
        standard = rules.stock == OPTIONS["stock"].in_preset(self._preset, rules.players)
        stock = "" if standard or not player else str(rules.stock_sizes[seat])
        return Horizontal(
            Label(str(seat + 1)),
            _select(f"who{seat}", _OCCUPANTS, kind),
            Input(player * (kind == "person"), id=f"name{seat}", max_length=NAME_LIMIT, compact=True),
            Input(stock, id=f"stock{seat}", restrict=r"[0-9]{0,2}", compact=True, classes="stock"),
            classes="seat",
        )

    def on_select_changed(self) -> None:
        if (preset := self._chosen("preset")) != self._preset:
            self._preset = preset
            for option in HOUSE_RULES:
                self.query_one(f"#{option}", Select).value = OPTIONS[option].in_preset(preset)
        for option in HOUSE_RULES:
            self.query_one(f"#{option}-row").display = has_effect(option, self._chosen)
        for seat in range(MAX_PLAYERS):
            kind, name, stock = self._seat_fields(seat)
            name.visible, name.placeholder = kind == "person", f"Player {seat + 1}"
            stock.visible, stock.placeholder = bool(kind), str(self._standard_stock())

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "deal":
            self.action_deal()
        else:
            self.dismiss()

    def action_deal(self) -> None:
        try:
            self.dismiss(self._game())
        except (SkipBoError, TableError) as error:
            problem = str(error).removesuffix(".")
            self.query_one("#problem", Static).update(Text(f"{problem[0].upper()}{problem[1:]}.", look.ALARM))

    def _game(self) -> NewGame:
        seats, players, sizes = self._taken(), [], []
        for seat in seats:
            kind, name, stock = self._seat_fields(seat)
            person = name.value.strip() or name.placeholder
            person = person.capitalize() if person in BOT_NAMES else person
            players.append(person if kind == "person" else kind)
            sizes.append(int(stock.value or self._standard_stock()))
        options = {option: self._chosen(option) for option in (*HOUSE_RULES, "teams")}
        rules = Rules(players=len(seats), stock=sizes[0] if len(set(sizes)) == 1 else sizes, **options)
        starter = self._chosen("starter") - 1
        if starter >= 0 and starter not in seats:
            raise SkipBoError(f"seat {starter + 1} cannot start, since nobody sits there")
        first = seats.index(starter) if starter >= 0 else None
        target, rounds = self._chosen("length")
        chosen: dict[str, Any] = {
            name: self._chosen(name) or None for name in ("minutes", "scoring", "hints")
        }
        return NewGame(tuple(players), rules, Settings(target=target, rounds=rounds, starter=first, **chosen))

    def _taken(self) -> list[int]:
        return [seat for seat in range(MAX_PLAYERS) if self._chosen(f"who{seat}")]

    def _standard_stock(self) -> int:
        return Rules.preset(self._preset, players=max(2, len(self._taken()))).stock_sizes[0]

    def _chosen(self, key: str) -> Any:
        return self.query_one(f"#{key}", Select).value

    def _seat_fields(self, seat: int) -> tuple[str, Input, Input]:
        name, stock = (self.query_one(f"#{key}{seat}", Input) for key in ("name", "stock"))
        return self._chosen(f"who{seat}"), name, stock


def _goal_rows(usual: Settings) -> Iterator[Horizontal]:
    """The usual values are on offer too, whatever flags they came from."""

    def offered(values: Iterable[int], own: int | None) -> list[int]:
        return sorted({*values, own} if own else values)

    rounds = usual.rounds if usual.is_match else None
    lengths: dict[tuple[int | None, int | None], str] = {(None, None): "one round"}
    lengths |= {(None, n): f"{n} rounds" for n in offered(_ROUNDS, rounds)}
    lengths |= {(n, None): f"match to {n}" for n in offered(_TARGETS, usual.target)}
    limits = {0: "none"} | {n: f"{counted(n, 'minute')} a round" for n in offered(_MINUTES, usual.minutes)}
    yield Horizontal(Label("Length"), _select("length", lengths, (usual.target, rounds)), classes="row")
    yield Horizontal(Label("Time limit"), _select("minutes", limits, usual.minutes or 0), classes="row")
    yield _row("Scoring", "scoring", _VALUE_LABELS["scoring"], usual.scoring)


def _select(key: str, labels: dict[Any, str], value: object) -> Select[Any]:
    options = [(label, choice) for choice, label in labels.items()]
    return Select(options, value=value, allow_blank=False, compact=True, id=key)


def _row(label: str, key: str, values: Iterable[Any], value: object) -> Horizontal:
    spelled = {each: ("no", "yes")[each] if isinstance(each, bool) else str(each) for each in values}
    select = _select(key, spelled | _VALUE_LABELS.get(key, {}), value)
    return Horizontal(Label(label), select, id=f"{key}-row", classes="row")
