"""Why a line is good, or bad. Each reason is a fact about the line; docs/coach-api.md lists them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from skipbo._coach.trace import FAR, Trace, discard_tops, gap, least_gap, rivals
from skipbo._engine.layout import FULL_HAND, HIGHEST, PLACES, WILD
from skipbo._engine.view import View

MOST_REASONS = 3
_NEAR = 4  # cards between a pile and a stock card, up to which players begin to count


class Reason(NamedTuple):
    kind: str
    params: dict[str, Any]


def _reason(kind: str, **params: Any) -> Reason:
    return Reason(kind, params)


def reasons_for(line: Trace) -> list[Reason]:
    """All that speaks for a line, the weightiest first. There is always something."""
    if line.wins:
        return [_reason("win"), *_stock_plays(line)]
    return [
        *_stock_plays(line),
        *([_reason("new_hand")] if line.new_hand else []),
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


def faults_of(played: Trace, better: Trace) -> list[Reason]:
    """What is wrong with one line and not with the other."""
    spared = {fault.params["seat"] for fault in _feeding(better)}
    faults = [fault for fault in _feeding(played) if fault.params["seat"] not in spared][:1]
    if _wilds_kept(played) < _wilds_kept(better) and _stock_cards(played) <= _stock_cards(better):
        faults.append(_reason("spends_wild"))
    if played.discard and _buries(played) and not _buries(better):
        card, pile, under = played.discard
        faults.append(_reason("buries", card=card, pile=pile + 1, under=under))
    return faults


def _stock_plays(line: Trace) -> Iterator[Reason]:
    way: list[list[dict[str, Any]]] = [[] for _ in range(PLACES)]
    for build in line.builds:
        if build.from_stock:
            params = {"card": build.card, "pile": build.place + 1, "partner": build.source == "PS"}
            # A wild would have fitted anyway, so the cards before it did not reach it.
            if way[build.place] and build.card != WILD:
                yield _reason("reach_stock", **params, cards=way[build.place])
            else:
                yield _reason("play_stock", **params)
            return
        way[build.place].append({"card": build.card, "value": build.value, "source": build.source})


def _blocks(line: Trace) -> Iterator[Reason]:
    for seat, card in rivals(line.before):
        was, now = least_gap(line.before, card), least_gap(line.after, card)
        passed = [build.place for build in line.builds if build.value == card and not build.starts]
        if passed and was < now and was <= _NEAR:
            yield _reason("jump_past", pile=passed[-1] + 1, seat=seat, card=card)
            return
        for place, (value, _) in enumerate(line.after.building):
            nearest = 0 < now <= _NEAR and gap(line.after, place, card) == now
            if line.ends_turn and value and nearest and value + 1 in _at_hand(line.after):
                yield _reason("stop_short", pile=place + 1, value=value, seat=seat, card=card)
                return


def _building(line: Trace) -> Iterator[Reason]:
    if not any(not move.ends_turn for move in line.before.legal):
        yield _reason("nothing_fits")
    if _stock_cards(line):
        return
    if completing := [build for build in line.builds if build.value == HIGHEST]:
        yield _reason("complete_pile", pile=completing[-1].place + 1)
    elif starting := [build for build in line.builds if build.starts]:
        yield _reason("start_pile", pile=starting[0].place + 1, value=starting[0].value)
    goal = line.before.seats[line.before.turn].stock_top
    if goal and (now := least_gap(line.after, goal)) < least_gap(line.before, goal) and now <= _NEAR:
        place = next(place for place in range(PLACES) if gap(line.after, place, goal) == now)
        if line.ends_turn and (value := line.after.building[place].value):
            yield _reason("approach_stock", pile=place + 1, value=value, card=goal)


def _ending(line: Trace) -> Iterator[Reason]:
    if not line.discard:
        if line.ends_turn:
            yield _reason("end_turn")
        return
    view, (card, pile, under) = line.after, line.discard
    params = {"card": card, "pile": pile + 1}
    if under is None:
        yield _reason("discard_on_empty", **params)
    elif under == card:
        yield _reason("stack_same", **params)
    elif under == card + 1 and under != WILD:
        yield _reason("stack_down", **params, under=under)
    elif [*view.hand, *discard_tops(view, view.turn)].count(under) > 1:
        yield _reason("cover_spare", **params, under=under)
    elif 0 < least_gap(view, under) == max(least_gap(view, top) for top in discard_tops(view, view.turn)):
        yield _reason("cover_far", **params, under=under)
    else:
        yield _reason("discard", **params)


def _keeping(line: Trace) -> Iterator[Reason]:
    view, kept = line.after, _kept(line)
    if WILD in kept and any(move.source == "HW" and not move.ends_turn for move in view.legal):
        yield _reason("keep_wild")
    goal = view.seats[view.turn].stock_top
    if line.ends_turn and goal and (steps := least_gap(view, goal)) <= _NEAR:
        place = next(place for place in range(PLACES) if gap(view, place, goal) == steps)
        way = [(view.building[place].value + step) % HIGHEST + 1 for step in range(steps)]
        needed = [card for card in way if card in kept and kept.count(card) == view.hand.count(card)]
        if needed:
            yield _reason("keep_for_stock", card=needed[0], stock=goal)


def _tidying(line: Trace) -> Iterator[Reason]:
    covered = line.discard.pile if line.discard else None
    for pile, cards in enumerate(line.after.seats[line.after.turn].discards):
        if pile != covered and any(build.source == f"D{pile + 1}" for build in line.builds):
            uncovered = {"card": cards[-1]} if cards else {}
            yield _reason("uncover" if cards else "free_pile", pile=pile + 1, **uncovered)
            break
    due = FULL_HAND - len(_kept(line))
    if line.ends_turn and due >= 2 and any(build.source == "H" for build in line.builds):
        yield _reason("draw_more", count=due)


def _feeding(line: Trace) -> Iterator[Reason]:
    for seat, card in rivals(line.before) if line.ends_turn else ():
        if not _open_to(line.before, seat, card):
            for place in _open_to(line.after, seat, card):
                yield _reason("feeds", pile=place + 1, seat=seat, card=card)


def _open_to(view: View, seat: int, card: int) -> list[int]:
    """The places where a seat can play this card with nothing but its top discards."""
    tops, places = Counter(discard_tops(view, seat)), []
    for place, (value, _) in enumerate(view.building):
        steps = gap(view, place, card)
        missing = sum(not tops[(value + step) % HIGHEST + 1] for step in range(steps))
        if steps < FAR and missing <= tops[WILD]:
            places.append(place)
    return places


def _at_hand(view: View) -> list[int | None]:
    return [*view.hand, *discard_tops(view, view.turn), view.seats[view.turn].stock_top]


def _kept(line: Trace) -> list[int]:
    hand = list(line.after.hand)
    if line.discard:
        hand.remove(line.discard.card)
    return hand


def _wilds_kept(line: Trace) -> int:
    return _kept(line).count(WILD)


def _stock_cards(line: Trace) -> int:
    return sum(build.from_stock for build in line.builds)


def _buries(line: Trace) -> bool:
    if not line.discard or not line.discard.under or line.discard.card == WILD:
        return False
    return line.discard.under < line.discard.card or line.discard.under == WILD
