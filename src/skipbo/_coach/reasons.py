"""Why a line is good. Each reason is a fact about the line; docs/build/coach-api.md lists them."""

from collections.abc import Iterator
from typing import NamedTuple, Unpack

from skipbo._coach.shapes import PlayedCardDict, ReasonParams
from skipbo._coach.trace import Trace, discard_tops, gap, least_gap, restarts, rivals
from skipbo._engine.layout import WILD
from skipbo._engine.view import View

MOST_REASONS = 3
_NEAR = 4  # cards between a pile and a stock card, up to which players begin to count


class Reason(NamedTuple):
    kind: str
    params: ReasonParams


def reason(kind: str, shared: ReasonParams | None = None, /, **params: Unpack[ReasonParams]) -> Reason:
    return Reason(kind, {**(shared or {}), **params})


def reasons_for(line: Trace) -> list[Reason]:
    """All that speaks for a line, the weightiest first. There is always something."""
    if line.wins:
        return [reason("win"), *_stock_plays(line)]
    return [
        *_stock_plays(line),
        *held_stock(line),
        *([reason("new_hand")] if line.new_hand else []),
        *_blocks(line),
        *_building(line),
        *_ending(line),
        *_keeping(line),
        *_tidying(line),
    ]


def chosen_reasons(line: Trace) -> list[Reason]:
    """The weightiest few. A discard is the hardest choice for a newcomer, so it is always explained."""
    reasons, ending = reasons_for(line), list(_ending(line))
    chosen = reasons[:MOST_REASONS]
    return chosen if not ending or ending[0] in chosen else [*chosen[:-1], *ending]


def held_stock(line: Trace) -> Iterator[Reason]:
    """Why a stock card stays although it fits, which goes against the first thing that a player learns."""
    view = line.after
    for seat in () if line.stock_plays else _own_side(view):
        card, partner = view.seats[seat].stock_top, seat != view.turn
        source = "PS" if partner else "S"
        places = _places_for(view, source)
        if not card or source not in line.could_build:
            continue
        params: ReasonParams = {"card": card, "partner": partner}
        completes = card == view.rules.highest
        starts = restarts(view) if completes else not any(view.building[place].value for place in places)
        if not line.ends_turn and places:
            yield reason("hold_for_draw", params)
        elif line.new_hand:
            yield reason("hold_for_hand", params)
        elif card == WILD:
            always_fits = view.rules.wild_on_wild and view.rules.wild_completes
            yield reason("hold_wild" if always_fits else "hold", params)
        elif places and (helped := _helped_by(view, card)):
            rival, stock = helped[0]
            yield reason("hold_from_rival", params, seat=rival, stock=stock)
        else:
            yield reason("hold_new_pile" if places and starts else "hold", params)
        return


def _places_for(view: View, source: str) -> list[int]:
    targets = {move.target for move in view.legal if move.source == source}
    return [place for place in range(view.rules.places) if f"B{place + 1}" in targets]


def _helped_by(view: View, card: int) -> list[tuple[int, int]]:
    """The opponents whose stock card would be near a pile at `card`, and nearer than it is to any now."""
    return [
        (seat, stock)
        for seat, stock in rivals(view)
        if 0 <= stock - card - 1 < min(_NEAR + 1, least_gap(view, stock))
    ]


def _stock_plays(line: Trace) -> Iterator[Reason]:
    way: list[list[PlayedCardDict]] = [[] for _ in line.before.building]
    for build in line.builds:
        if build.from_stock:
            params: ReasonParams = {
                "card": build.card,
                "pile": build.place + 1,
                "partner": build.source == "PS",
            }
            # The cards before a wild did not reach it, if it would have fitted anyway.
            if way[build.place] and (build.card != WILD or gap(line.before, build.place, WILD)):
                yield reason("reach_stock", params, cards=way[build.place])
            else:
                yield reason("play_stock", params)
            return
        way[build.place].append({"card": build.card, "value": build.value, "source": build.source})


def _blocks(line: Trace) -> Iterator[Reason]:
    for seat, card in rivals(line.before):
        was, now = least_gap(line.before, card), least_gap(line.after, card)
        passed = [build.place for build in line.builds if build.value == card and not build.starts]
        if passed and was < now and was <= _NEAR:
            yield reason("jump_past", pile=passed[-1] + 1, seat=seat, card=card)
            return
        for place, (value, _) in enumerate(line.after.building):
            nearest = 0 < now <= _NEAR and gap(line.after, place, card) == now
            fits = value + 1 in (*line.after.hand, *discard_tops(line.after, line.after.turn))
            # A pile that is past the card gets nearer to it too, by way of 12, but nobody thinks of it so.
            if line.ends_turn and 0 < value < card and nearest and fits:
                yield reason("stop_short", pile=place + 1, value=value, seat=seat, card=card)
                return


def _building(line: Trace) -> Iterator[Reason]:
    if not any(not move.ends_turn for move in line.before.legal):
        yield reason("nothing_fits")
    if line.stock_plays:
        return
    if completing := [build for build in line.builds if build.value == line.before.rules.highest]:
        yield reason("complete_pile", pile=completing[-1].place + 1)
    elif starting := [build for build in line.builds if build.starts]:
        yield reason("start_pile", pile=starting[0].place + 1, value=starting[0].value)
    goal = _stock_number(line.before)
    if goal and (now := least_gap(line.after, goal)) < least_gap(line.before, goal) and now <= _NEAR:
        place = next(place for place in range(line.after.rules.places) if gap(line.after, place, goal) == now)
        if line.ends_turn and 0 < (value := line.after.building[place].value) < goal:
            yield reason("approach_stock", pile=place + 1, value=value, card=goal)


def _ending(line: Trace) -> Iterator[Reason]:
    if not line.discard:
        if line.ends_turn:
            yield reason("end_turn")
        return
    view, (card, pile, under) = line.after, line.discard
    params: ReasonParams = {"card": card, "pile": pile + 1}
    if under is None:  # Where the rules demand an empty pile, that is no reason.
        yield reason("discard" if view.rules.fill_discards else "discard_on_empty", params)
    elif under == card:
        yield reason("stack_same", params)
    elif under == card + 1 and under != WILD:
        yield reason("stack_down", params, under=under)
    elif spares := [source for source, spare in _within_reach(line) if spare == under]:
        yield reason("cover_spare", params, under=under, source=spares[0])
    elif 0 < least_gap(view, under) == max(least_gap(view, top) for top in discard_tops(view, view.turn)):
        yield reason("cover_far", params, under=under)
    else:
        yield reason("discard", params)


def _within_reach(line: Trace) -> list[tuple[str, int]]:
    """The source and face of each hand card and top discard, but for those on the pile just discarded on."""
    piles, covered = line.after.seats[line.after.turn].discards, line.discard and line.discard.pile
    tops = [(f"D{pile + 1}", cards[-1]) for pile, cards in enumerate(piles) if cards and pile != covered]
    return [*(("H", card) for card in kept_cards(line)), *tops]


def _keeping(line: Trace) -> Iterator[Reason]:
    """Only at the end of a turn, and only of a card whose like the line does not part with."""
    if not line.ends_turn:
        return
    view, kept = line.after, kept_cards(line)
    used = {*(build.card for build in line.builds), line.discard and line.discard.card}
    if WILD not in used and any(move.source == "HW" and not move.ends_turn for move in view.legal):
        yield reason("keep_wild")
    goal = _stock_number(view)
    if goal and 0 < (steps := least_gap(view, goal)) <= _NEAR:
        discards = [card for seat in _own_side(view) for pile in view.seats[seat].discards for card in pile]
        straight = any(pile.value == goal - steps - 1 for pile in view.building)  # not by way of 12
        for card in range(goal - steps, goal) if straight else ():
            if kept.count(card) == 1 and card not in (*discards, *used):
                yield reason("keep_for_stock", card=card, stock=goal)
                return


def _tidying(line: Trace) -> Iterator[Reason]:
    covered = line.discard.pile if line.discard else None
    for pile, cards in enumerate(line.after.seats[line.after.turn].discards):
        if pile != covered and any(build.source == f"D{pile + 1}" for build in line.builds):
            uncovered: ReasonParams = {"card": cards[-1]} if cards else {}
            yield reason("uncover" if cards else "free_pile", uncovered, pile=pile + 1)
            break
    due = line.before.rules.hand - len(kept_cards(line))
    if line.ends_turn and due >= 2 and any(build.source == "H" for build in line.builds):
        yield reason("draw_more", count=due)


def kept_cards(line: Trace) -> list[int]:
    hand = list(line.after.hand)
    if line.discard:
        hand.remove(line.discard.card)
    return hand


def _stock_number(view: View) -> int | None:
    card = view.seats[view.turn].stock_top
    return None if card == WILD else card


def _own_side(view: View) -> list[int]:
    """The seat to move, and then its partner."""
    side = next(side for side in view.rules.sides if view.turn in side)
    return sorted(side, key=lambda seat: seat != view.turn)
