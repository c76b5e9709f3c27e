"""The table as sentences that read well aloud."""

from collections.abc import Iterator, Sequence

from skipbo._engine.cards import card_name
from skipbo._engine.layout import DISCARD_PILES
from skipbo._engine.moves import Move
from skipbo._engine.view import View
from skipbo._terminal.scene import Scene
from skipbo._terminal.status import time_left
from skipbo._text.words import counted, listed

HELP = """\
A move says where from, then where to, with a space or a hyphen between:
  S B1      your stock card to building pile 1
  H7 B2     a 7 from your hand to building pile 2; HW is a wild
  D3 B1     the top of your discard pile 3 to building pile 1
  HW B1=7   a wild starts a pile as a 7, where any card may start one
  PS B1     your partner's stock card; PD2 is their discard pile 2
  H9 D2     discard a 9 on your pile 2, which ends your turn
  end       end your turn without a discard, where that is allowed
Other things to type:
  moves     list the moves you can make
  table     the whole table
  piles     every card in every discard pile
  hint      a good move, and why
  undo      take back a move that revealed nothing
  back      take back your whole turn, when you play alone
  score     the points and stocks
  rules     the rules of this table
  stop      as the host, end this round now and count the stocks
  next      deal, or go on to the next round or a rematch
  save      write the last finished round to a file
  say TEXT  talk to the others at a server's table
  resume    take your seat back from a bot that stands in for you
  quit      leave; the game is saved after every move"""


def table(scene: Scene, *, with_hand: bool = True) -> Iterator[str]:
    view = scene.view
    if view is None:
        yield f"At the table: {', '.join(scene.names)}."
        return
    for seat, name in enumerate(scene.names):
        if seat != scene.seat:
            role = f" ({scene.role(seat)})" if scene.role(seat) else ""
            yield f"{name}{role}: stock {_stock(view, seat)}. Discards: {_tops(view, seat, '')}."
    yield from within_reach(scene, view, hand=with_hand, partner=False)
    yield from time_left(scene)


def within_reach(scene: Scene, view: View, *, hand: bool = True, partner: bool = True) -> Iterator[str]:
    empty = "takes any card" if view.rules.start == "any" else "needs 1"
    needs = (f"needs {pile.value + 1}" if pile.value else empty for pile in view.building)
    yield f"Building: {', '.join(f'B{place} {need}' for place, need in enumerate(needs, 1))}."
    if scene.partner is not None and partner:
        yield f"Partner's stock: {_stock(view, scene.partner)}. Discards: {_tops(view, scene.partner, 'P')}."
    if scene.seat is not None:
        yield f"Your stock: {_stock(view, scene.seat)}. Discards: {_tops(view, scene.seat, '')}."
        if hand:
            yield f"Your hand: {_cards(view.hand)}."


def piles(scene: Scene, view: View) -> Iterator[str]:
    yield f"The draw pile has {counted(view.draw_count, 'card')}. Discard piles, from the top down:"
    for name, seat in zip(scene.names, view.seats, strict=True):
        lines = (f"D{number}: {_cards(pile[::-1])}." for number, pile in enumerate(seat.discards, 1))
        yield f"{name} holds {counted(seat.hand_count, 'card')}. {' '.join(lines)}"


def moves(legal: Sequence[Move]) -> Iterator[str]:
    """Moves that differ only in a wild's number, or in the discard pile, are told as one."""
    builds = dict.fromkeys(
        f"{move.source}-{move.target}{'=N' * bool(move.number)}" for move in legal if not move.ends_turn
    )
    if builds:
        highest = max(move.number or 0 for move in legal)
        named = f" N is a number from 1 to {highest}." * bool(highest)
        yield f"Build: {', '.join(builds)}.{named}"
    if discards := list(dict.fromkeys(move.source for move in legal if move.ends_turn and move.source)):
        piles = sorted({move.target for move in legal if move.ends_turn and move.target})
        where = "any of D1 to D4" if len(piles) == DISCARD_PILES else listed(piles, "or")
        yield f"Discard: {', '.join(discards)} on {where}, as in {discards[0]}-{piles[0]}."
    if Move("end") in legal:
        yield "Or just: end."


def _stock(view: View, seat: int) -> str:
    top, count = view.seats[seat].stock_top, view.seats[seat].stock_count
    return f"{card_name(top)} on top, {count} left" if top else "empty"


def _tops(view: View, seat: int, prefix: str) -> str:
    tops = [
        f"{prefix}D{number} has {card_name(pile[-1])}" + f" over {len(pile) - 1} more" * (len(pile) > 1)
        for number, pile in enumerate(view.seats[seat].discards, 1)
        if pile
    ]
    return ", ".join(tops) or "none"


def _cards(cards: Sequence[int]) -> str:
    return ", ".join(map(card_name, cards)) or "empty"
