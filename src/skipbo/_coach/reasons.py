"""Why a line is good. Each reason is a fact about the line; docs/build/coach-api.md lists them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Unpack

from skipbo._coach.shapes import PlayedCardDict, ReasonParams
from skipbo._coach.trace import FAR, Trace, discard_tops, gap, least_gap, restarts, rivals, way
from skipbo._engine.layout import DISCARD_PILES, WILD
from skipbo._engine.view import View

MOST_REASONS = 3
_NEAR = 4  # cards between a pile and a stock card, up to which players begin to count


class Reason(NamedTuple):
    kind: str
    params: ReasonParams


def reason(kind: str, shared: ReasonParams | None = None, /, **params: Unpack[ReasonParams]) -> Reason:
    return Reason(kind, {**(shared or {}), **params})


def reasons_for(line: Trace) -> list[Reason]:
    """All that speaks for a line: the weightiest first, and how it ends last. There is always something."""
    if line.wins:
        return [reason("win"), *_stock_plays(line)]
    return [
        *_stock_plays(line),
        *held_stock(line),
        *([reason("new_hand")] if line.new_hand else []),
        *_blocks(line),
        *_stuck(line),
        *_building(line),
        *_keeping(line),
        *_tidying(line),
        *_waiting(line),
        *_ending(line),
    ]


def chosen_reasons(line: Trace) -> list[Reason]:
    """The weightiest few. A discard is the hardest choice for a newcomer, so it is always explained."""
    ending = list(_ending(line))
    others = one_of_each(each for each in reasons_for(line) if each not in ending)
    return [*others[: MOST_REASONS - len(ending)], *ending]


def one_of_each(reasons: Iterable[Reason]) -> list[Reason]:
    first: dict[str, Reason] = {}
    for each in reasons:
        first.setdefault(each.kind, each)
    return list(first.values())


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
    """Other cards reach a stock card only if it fitted nowhere without them."""
    for stock in line.stock_plays[:1]:
        params: ReasonParams = {"card": stock.card, "pile": stock.place + 1, "partner": stock.source == "PS"}
        fits = bool(_places_for(line.before, stock.source))
        cards: list[PlayedCardDict] = [
            {"card": build.card, "value": build.value, "source": build.source}
            for build in line.builds[: line.builds.index(stock)]
            if fits or build.place == stock.place
        ]
        if cards:
            yield reason("stock_last" if fits else "reach_stock", params, cards=cards)
        else:
            yield reason("play_stock", params)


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


def _stuck(line: Trace) -> Iterator[Reason]:
    """Why no more is built, where that is not the player's choice."""
    view, rules = line.after, line.after.rules
    at_limit = view.turns < rules.players and view.started >= rules.first_turn_piles
    cards = {*view.hand, *(view.seats[seat].stock_top for seat in _own_side(view))}
    would_start = rules.start == "any" or bool(cards & {1, WILD})
    if line.ends_turn and at_limit and would_start and not all(pile.value for pile in view.building):
        yield reason("first_turn_limit", count=rules.first_turn_piles)
    elif not line.could_build:
        yield reason("nothing_fits")


def _building(line: Trace) -> Iterator[Reason]:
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
    yield from _uncovering(line, pile)  # or the table would show another card than the one that is named
    if card == WILD:
        yield reason("park_wild", pile=pile + 1)
    elif under is None:
        yield reason("fill_discard" if view.rules.fill_discards else "discard_on_empty", params)
    elif under == card:
        yield reason("stack_same", params)
    elif under == card + 1 and under != WILD:
        yield reason("stack_down", params, under=under)
    elif spares := [source for source, spare in _within_reach(line) if spare == under]:
        yield reason("cover_spare", params, under=under, source=spares[0])
    elif 0 < least_gap(view, under) == max(least_gap(view, top) for top in discard_tops(view, view.turn)):
        yield reason("cover_far", params, under=under)
    elif card < under < WILD:
        yield reason("stack_down", params, under=under)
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


def _waiting(line: Trace) -> Iterator[Reason]:
    """Of each card that is left although it fits, unless more is known about why."""
    view = line.after
    if not line.ends_turn or _may_reach_stock(line.before):
        return
    told = {each.params["value"] + 1 for each in _blocks(line) if each.kind == "stop_short"}
    told |= {each.params.get("card", WILD) for each in _keeping(line)} | {each.card for each in line.builds}
    for card in sorted({*view.hand, *discard_tops(view, view.turn)} - told - {WILD}):
        if any(pile.value and pile.value + 1 == card for pile in view.building):
            yield reason("can_wait", card=card)


def _may_reach_stock(view: View) -> bool:
    """False only if cards are missing on every way, even with all of the side's discards dug out."""
    side = [view.seats[seat] for seat in _own_side(view)]
    cards = Counter([*view.hand, *(card for seat in side for pile in seat.discards for card in pile)])
    return any(
        sum(not cards[number] for number in way(view, place, seat.stock_top)) <= cards[WILD]
        for seat in side
        for place in range(view.rules.places)
        if seat.stock_top and gap(view, place, seat.stock_top) < FAR
    )


def _uncovering(line: Trace, pile: int) -> Iterator[Reason]:
    was, now = (view.seats[view.turn].discards[pile][-1:] for view in (line.before, line.after))
    if now != was:
        yield reason("uncover", pile=pile + 1, card=now[0]) if now else reason("free_pile", pile=pile + 1)


def _tidying(line: Trace) -> Iterator[Reason]:
    covered = line.discard.pile if line.discard else None
    piles = (pile for pile in range(DISCARD_PILES) if pile != covered)
    yield from [each for pile in piles for each in _uncovering(line, pile)][:1]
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
