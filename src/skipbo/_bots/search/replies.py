"""Plays the other seats' turns in an imagined future, up to the mover's next turn. Numba can compile it."""

from skipbo._bots.evaluation.evaluator import Evaluator, count_sides
from skipbo._bots.search import beam, imagining
from skipbo._bots.tree import ANY_MOVE, Budget, Tree, copy_state
from skipbo._engine import kernel, layout
from skipbo._engine.layout import OUTCOME, TURN, Buffer


def play(tree: Tree, evaluator: Evaluator, budget: Budget, future: int) -> float:
    """Play on in `tree.futures.imagined`. Returns what the reveals within those turns did for the mover.

    That luck is about zero on average, and taking it out halves the noise between two lines.
    """
    state, unseen = tree.futures.imagined, tree.futures.unseen
    mover, luck = tree.futures.root[TURN], 0.0
    for ahead in range(1, state[layout.PLAYERS]):
        if state[OUTCOME]:
            break
        seat, step = state[TURN], ahead * imagining.STEPS_PER_SEAT
        imagining.show_hand(state, tree.futures.kept[seat], future, step)
        imagining.reveal(state, unseen, future, step)
        first = chance = -1.0
        while state[TURN] == seat and not state[OUTCOME]:
            copy_state(state, tree.states[0])
            length = beam.search(tree, evaluator, budget, ANY_MOVE)
            chance = float(evaluator.chances[(mover - seat) % count_sides(state)])
            first = chance if first < 0 else first
            step += 1
            for index in range(length):
                if not state[OUTCOME]:
                    kernel.apply(state, tree.line[index])
                if state[TURN] == seat and not state[OUTCOME]:
                    imagining.reveal(state, unseen, future, step)
        luck += chance - first
    return luck


def change_ending(state: Buffer, seat: int, made: int, wanted: int) -> None:
    """Make it so that a seat ended its last turn in another way. Without a partner, no reply relied on it."""
    piles = layout.seat_piles(seat) + layout.DISCARDS - layout.PLACES
    if made != kernel.END:
        layout.put_in_hand(state, seat, layout.take(state, piles + kernel.target_of(made)))
    if wanted != kernel.END:
        link = layout.take(state, layout.seat_piles(seat) + kernel.source_of(wanted))
        layout.put(state, piles + kernel.target_of(wanted), link)
        state[layout.HAND_SIZE + seat] -= 1
