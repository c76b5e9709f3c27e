"""Choosing a move in two steps. Keys, arrows and the mouse all press the same spots.

A spot is a pile's name in a move (`S`, `D2`, `PD3`, `B1`), a place in the hand (`hand0`), or a wild's number
(`=7`). What is legal comes from the view; an illegal choice is still sent, so that the table says why not.
"""

from collections import Counter

from skipbo._engine.layout import FULL_HAND
from skipbo._engine.moves import Move
from skipbo._terminal.full.look import short
from skipbo._terminal.scene import Scene

HAND = tuple(f"hand{place}" for place in range(FULL_HAND))
BUILDING = ("B1", "B2", "B3", "B4")
DISCARDS = ("D1", "D2", "D3", "D4")
PARTNER = ("PS", "PD1", "PD2", "PD3", "PD4")
KEYS = dict(zip(("S", *HAND, *DISCARDS, *PARTNER, *BUILDING), "s12345qwerazxcv1234", strict=True))


class Picker:
    def __init__(self) -> None:
        self.hand: list[int | None] = [None] * FULL_HAND
        self.picked: str | None = None
        self.wild_on: str | None = None  # the place that a wild is to start, once it has a number
        self.cursor: str | None = None
        self._scene: Scene | None = None
        self._played_from: str | None = None

    def show(self, scene: Scene) -> None:
        last, self._scene = self._scene, scene
        if last is None or (last.state["version"], last.seat) != (scene.state["version"], scene.seat):
            self._arrange(scene, afresh=last is None or _hand_of(last) != _hand_of(scene))
            self.picked = self.wild_on = self.cursor = None

    def sources(self) -> list[str]:
        """Every spot with a card that could be picked up."""
        scene = self._scene
        if not (scene and scene.view and scene.legal and scene.seat is not None):
            return []
        mine = scene.view.seats[scene.seat]
        cards: list[object] = [mine.stock_top, *self.hand, *mine.discards]
        if scene.partner is not None:
            theirs = scene.view.seats[scene.partner]
            cards += [theirs.stock_top, *theirs.discards]
        return [spot for spot, card in zip(("S", *HAND, *DISCARDS, *PARTNER), cards, strict=False) if card]

    def name_of(self, spot: str) -> str:
        """The spot as a move would name it."""
        card = self.hand[HAND.index(spot)] if spot in HAND else None
        return f"H{short(card)}" if card else spot

    def builds(self, spot: str) -> bool:
        return any(not move.ends_turn for move in self._moves_from(spot))

    def targets(self) -> list[str]:
        moves = self._moves_from(self.picked) if self.picked else []
        return sorted({move.target for move in moves if move.target})

    def numbers(self) -> list[str]:
        """The spots of the numbers that the waiting wild may stand for, from 1 up."""
        moves = self._moves_from(self.picked) if self.picked else []
        return [f"={move.number}" for move in moves if move.number and move.target == self.wild_on]

    def key_for(self, spot: str) -> str | None:
        """The key that presses a spot just now. With a card picked, the digits are the building piles'."""
        if self.wild_on or not self.sources():
            return None
        if self.picked and (spot in BUILDING or (spot in DISCARDS and self.picked in HAND)):
            return KEYS[spot]
        return KEYS[spot] if spot in self.sources() and not (self.picked and spot in HAND) else None

    def spot_for(self, key: str) -> str | None:
        return next((spot for spot in KEYS if self.key_for(spot) == key), None)

    def press(self, spot: str) -> str | None:
        """Returns a move once one is complete."""
        if self.picked and self.wild_on and spot in self.numbers():
            return self._put_down(self.picked, self.wild_on + spot)
        if self.picked and (spot in BUILDING or (spot in DISCARDS and self.picked in HAND)):
            if any(move.number and move.target == spot for move in self._moves_from(self.picked)):
                self.wild_on, self.cursor = spot, None
                return None
            return self._put_down(self.picked, spot)
        if spot == self.picked:
            self.cancel()
        elif spot in self.sources():
            self.picked, self.wild_on = spot, None
            # Never on a discard pile: one Enter too many would end the turn.
            self.cursor = next((target for target in self.targets() if target in BUILDING), None)
        return None

    def drop(self, source: str, target: str) -> str | None:
        """The end of a drag, which began by pressing `source`."""
        if source in self.sources() and (target in BUILDING or (target in DISCARDS and source in HAND)):
            self.picked = source
            return self.press(target)
        return None

    def type_digit(self, digit: str) -> None:
        """While a wild waits for its number: a 1 and then a 2 make 12."""
        typed = f"{self.cursor}{digit}", f"={digit}"
        self.cursor = next((spot for spot in typed if spot in self.numbers()), None)

    def step(self, by: int) -> None:
        choices = self.numbers() if self.wild_on else self.targets() if self.picked else self.sources()
        if choices:
            now = choices.index(self.cursor) if self.cursor in choices else min(-by, 0)
            self.cursor = choices[(now + by) % len(choices)]

    def cancel(self) -> None:
        self.picked = self.wild_on = self.cursor = None

    def _moves_from(self, spot: str) -> list[Move]:
        name = self.name_of(spot)
        return [move for move in self._scene.legal if move.source == name] if self._scene else []

    def _put_down(self, source: str, target: str) -> str:
        self._played_from = source
        return f"{self.name_of(source)}-{target}"

    def _arrange(self, scene: Scene, *, afresh: bool) -> None:
        """Cards keep their places through a turn, and so do their keys."""
        cards = Counter(scene.view.hand if scene.view else ())
        drew = scene.event is not None and scene.event.drawn_by == scene.seat
        places: list[int | None] = [None] * FULL_HAND
        for spot in () if afresh or drew else sorted(HAND, key=lambda spot: spot == self._played_from):
            card = self.hand[HAND.index(spot)]
            if card and cards[card]:
                cards[card] -= 1
                places[HAND.index(spot)] = card
        for card in sorted(cards.elements()):
            back_home = self._played_from in HAND and not (afresh or drew)
            start = HAND.index(self._played_from) if back_home else 0
            places[start if places[start] is None else places.index(None)] = card
        self.hand = places


def _hand_of(scene: Scene) -> tuple[int, int | None]:
    return scene.state["deal"], scene.seat
