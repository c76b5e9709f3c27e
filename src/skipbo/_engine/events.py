"""What everyone at the table sees of a move. Nothing in an event is hidden from any seat."""

from dataclasses import dataclass

from skipbo._engine import kernel, layout
from skipbo._engine.game import Game
from skipbo._engine.moves import Move, code_of
from skipbo._engine.shapes import EventDict


@dataclass(frozen=True, slots=True)
class Event:
    seat: int
    move: Move
    card: int | None  # None for `end`
    value: int | None  # the number that the card counted as on a building pile
    turned_up: int | None  # the next card of the stock that was played from
    completed: bool
    restarted: int | None  # the card from the draw pile that took the completed pile's place
    shuffled: bool
    drawn: int
    drawn_by: int | None
    round_over: bool

    @property
    def undoable(self) -> bool:
        """Whether the move revealed nothing, and the turn goes on."""
        return not (self.move.ends_turn or self.turned_up or self.shuffled or self.drawn or self.round_over)

    def to_dict(self) -> EventDict:
        return {
            "seat": self.seat,
            "move": str(self.move),
            "card": self.card,
            "value": self.value,
            "turned_up": self.turned_up,
            "completed": self.completed,
            "restarted": self.restarted,
            "shuffled": self.shuffled,
            "drawn": self.drawn,
            "drawn_by": self.drawn_by,
        }


def play_observed(game: Game, move: Move | str) -> Event:
    """Play a move as `Game.play` does, and say what happened."""
    move = move if isinstance(move, Move) else Move(move)
    before, shuffles = game._state[:], game._shuffles
    game.play(move)
    after, code = game._state, code_of(move)
    seat, mover = before[layout.TURN], after[layout.TURN]
    drawn = after[layout.HAND_SIZE + mover] - before[layout.HAND_SIZE + mover]

    card = value = turned_up = restarted = 0
    if code != kernel.END:
        source, place = kernel.source_of(code), kernel.target_of(code)
        pile = kernel.source_pile(before, source)
        card = layout.top_card(before, pile)
        drawn += source < layout.STOCK and mover == seat
        turned_up = layout.top_card(after, pile) if kernel.is_stock(source) else 0
        if not move.ends_turn:
            value = kernel.value_after(before, place, card, kernel.number_of(code))
            restarted = layout.top_card(after, layout.BUILDING + place)
    round_over = bool(after[layout.OUTCOME])
    completed = value == layout.HIGHEST and not round_over
    return Event(
        seat=seat,
        move=move,
        card=card or None,
        value=value or None,
        turned_up=turned_up or None,
        completed=completed,
        restarted=restarted if completed and restarted else None,
        shuffled=game._shuffles > shuffles,
        drawn=drawn,
        drawn_by=mover if drawn else None,
        round_over=round_over,
    )
