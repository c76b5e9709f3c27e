"""What everyone at the table sees of a move. Nothing in an event is hidden from any seat."""

from typing import NamedTuple

from skipbo._engine import kernel, layout
from skipbo._engine.game import Game
from skipbo._engine.moves import Move, code_of
from skipbo._engine.shapes import EventDict


class Event(NamedTuple):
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
    state, code, shuffles = game._state, code_of(move), game._shuffles
    seat, hands = state[layout.TURN], state[layout.HAND_SIZE : layout.HAND_SIZE + layout.MAX_PLAYERS]
    source, place, builds = kernel.source_of(code), kernel.target_of(code), not move.ends_turn
    card = value = 0
    if code != kernel.END:
        pile = kernel.source_pile(state, source)
        card = layout.top_card(state, pile)
        value = kernel.value_after(state, place, card, kernel.number_of(code)) if builds else 0
        hands[seat] -= source < layout.STOCK
    game.play(move)

    mover, round_over = state[layout.TURN], bool(state[layout.OUTCOME])
    drawn = state[layout.HAND_SIZE + mover] - hands[mover]
    completed = value == state[layout.LAST_NUMBER] and state[layout.OUTCOME] != layout.WON
    return Event(
        seat=seat,
        move=move,
        card=card or None,
        value=value or None,
        turned_up=layout.top_card(state, pile) or None if kernel.is_stock(source) else None,
        completed=completed,
        restarted=layout.top_card(state, layout.BUILDING + place) or None if completed else None,
        shuffled=game._shuffles > shuffles,
        drawn=drawn,
        drawn_by=mover if drawn else None,
        round_over=round_over,
    )
