"""What is wrong with a line, beside a better one. Each fault is a fact; see docs/build/coach-api.md."""

from collections import Counter
from collections.abc import Iterator

from skipbo._coach.reasons import Reason, reason, reasons_for
from skipbo._coach.trace import FAR, Trace, discard_tops, gap, rivals, way, wild_may_be
from skipbo._engine.layout import WILD
from skipbo._engine.view import View


def faults_of(played: Trace, better: Trace) -> list[Reason]:
    """What is wrong with one line and not with the other, the weightiest kinds first."""
    faults = [reason("misses_win")] if better.wins and not played.wins else []
    if better.stock_plays and not played.stock_plays:
        missed = better.stock_plays[0]
        if played.ends_turn or all(move.source != missed.source for move in played.after.legal):
            faults.append(reason("misses_stock", card=missed.card, partner=missed.source == "PS"))
    spared = {fault.params["seat"] for fault in _feeding(better)}
    faults += [fault for fault in _feeding(played) if fault.params["seat"] not in spared][:1]
    if played.ends_turn and better.new_hand:
        faults.append(reason("misses_new_hand"))
    if played.ends_turn and not _jumps(played):
        faults += [Reason("misses_block", jump.params) for jump in _jumps(better)]
    if _wilds_built(played) > _wilds_built(better) and len(played.stock_plays) <= len(better.stock_plays):
        faults.append(reason("spends_wild"))
    if played.discard and played.discard.under and _buries(played) and not _buries(better):
        (card, pile, _), under = played.discard, played.discard.under
        faults.append(reason("buries", card=card, pile=pile + 1, under=under))
    return faults


def _jumps(line: Trace) -> list[Reason]:
    return [each for each in reasons_for(line) if each.kind == "jump_past"]


def _wilds_built(line: Trace) -> int:
    return sum(build.card == WILD and not build.from_stock for build in line.builds)


def _feeding(line: Trace) -> Iterator[Reason]:
    for seat, card in rivals(line.before) if line.ends_turn else ():
        if not _open_to(line.before, seat, card):
            for place in _open_to(line.after, seat, card):
                yield reason("feeds", pile=place + 1, seat=seat, card=card)


def _open_to(view: View, seat: int, card: int) -> list[int]:
    """The places where a seat can play this card with nothing but its top discards."""
    tops, places = Counter(discard_tops(view, seat)), []
    for place, (_, cards) in enumerate(view.building):
        missing, on_wild, allowed = 0, WILD in cards[-1:], gap(view, place, card) < FAR
        for number in way(view, place, card):
            if not tops[number]:
                missing += 1
                allowed &= wild_may_be(view.rules, number, on_wild=on_wild)
            on_wild = not tops[number] and number < view.rules.highest
        if allowed and missing <= tops[WILD]:
            places.append(place)
    return places


def _buries(line: Trace) -> bool:
    if not line.discard or not line.discard.under or line.discard.card == WILD:
        return False
    return line.discard.under < line.discard.card or line.discard.under == WILD
