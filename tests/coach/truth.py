"""What a learner takes each reason to claim, in terms of what the engine does when the line is played."""

from skipbo import Game
from skipbo._engine.events import play_observed

WILD = 13


class Played:
    """A line played on a copy of the real game. `built` is the view before the move that ends the turn."""

    def __init__(self, game, line):
        self.seat, self.game, self.events = game.turn, game.copy(), []
        self.before = game.view(self.seat)
        self.legal = []
        for move in line:
            self.built, self.game_before_last = self.game.view(self.seat), self.game.copy()
            self.legal += self.built.legal
            self.events.append(play_observed(self.game, move))
        self.last, self.after = self.events[-1], self.game.view(self.seat)
        self.ends_turn = self.last.move.ends_turn
        self.kept = self.after.hand if self.ends_turn or not self.last.drawn else ()
        self.stock_plays = [event for event in self.events if event.move.source in ("S", "PS")]

    def on(self, pile):
        return [event for event in self.events if event.move.target == f"B{pile}"]

    def discards(self, view):
        return view.seats[self.seat].discards

    def discarded(self, card, pile):
        """The cards that end up on top of that pile, or nothing if the line does not discard so."""
        as_told = self.last.card == card and self.last.move.target == f"D{pile}"
        return self.discards(self.after)[pile - 1][-2:] if as_told else ()

    def is_rival_with(self, seat, card):
        partners = any({seat, self.seat} <= set(side) for side in self.before.rules.sides)
        return not partners and self.before.seats[seat].stock_top == card

    def parts_with(self, card):
        return any(event.card == card for event in self.events)

    def stock(self, partner):
        return self.before.seats[self.partner if partner else self.seat].stock_top

    @property
    def partner(self):
        return (self.seat + self.before.rules.players // 2) % self.before.rules.players

    @property
    def holds_back_stock(self):
        return not self.stock_plays and any(move.source in ("S", "PS") for move in self.legal)

    def can_build(self, view):
        return [move for move in view.legal if not move.ends_turn]


def piles_of(view):
    return range(1, view.rules.places + 1)


def takes_wild(rules, value, top):
    return (rules.wild_on_wild or top != WILD) and (rules.wild_completes or value + 1 != rules.highest)


def way(view, pile, card):
    """The numbers that go on a pile, one by one, until it takes the card; None if a restart comes between."""
    rules, (value, cards), numbers = view.rules, view.building[pile - 1], []
    waits = rules.restart_waits and any(seat.stock_top == 1 for seat in view.seats)

    def fits():
        if card == WILD:
            return takes_wild(rules, value, [None, *cards, *numbers][-1])
        return card == value + 1 or (not value and rules.start == "any")

    while not fits():
        numbers.append(value + 1)
        value = (value + 1) % rules.highest
        if not value and rules.completed == "restart" and not waits:
            return None
    return numbers


def distance(view, card, piles=None):
    ways = [way(view, pile, card) for pile in (piles_of(view) if piles is None else piles)]
    return min(12 if numbers is None else len(numbers) for numbers in ways)


def described(events):
    return [
        {
            "card": each.card,
            "value": each.value,
            "source": "H" if "H" in each.move.source else each.move.source,
        }
        for each in events
    ]


def before_stock(line, card, pile, partner):
    """What is played before that stock card, or None if the line does not play it so."""
    event = line.stock_plays[0]
    as_told = (event.card, event.move.source == "PS", event.move.target) == (card, partner, f"B{pile}")
    return line.events[: line.events.index(event)] if as_told else None


def reach_stock(line, cards, **stock):
    leading = [event for event in before_stock(line, **stock) if event.move.target == f"B{stock['pile']}"]
    return not stock_moves(line.before, stock["partner"]) and cards == described(leading) != []


def stock_last(line, cards, **stock):
    fitted = bool(stock_moves(line.before, stock["partner"]))
    return fitted and cards == described(before_stock(line, **stock)) != []


def limited(line):
    """Whether a card could start a pile at the end of the line, if only it were a later turn."""
    at = line.game_before_last.position()
    later = Game.from_position({**at, "turns": at["turns"] + line.before.rules.players})
    return line.ends_turn and len(line.can_build(later.view(line.seat))) > len(line.can_build(line.built))


def can_wait(line, card):
    def face(move):
        return play_observed(line.game_before_last.copy(), move).card

    view = line.before
    side = [view.seats[seat] for seat in ([line.seat, line.partner] if view.rules.teams else [line.seat])]
    cards = [*view.hand, *(each for seat in side for pile in seat.discards for each in pile)]
    ways = [way(view, pile, seat.stock_top) for seat in side if seat.stock_top for pile in piles_of(view)]
    lacking = all(len({*numbers} - {*cards}) > cards.count(WILD) for numbers in ways if numbers is not None)
    return line.ends_turn and card in map(face, line.can_build(line.built)) and lacking


def jump_past(line, pile, seat, card):
    # Nobody knows the card that will restart a place.
    known = [other for other in piles_of(line.after) if not any(event.restarted for event in line.on(other))]
    passed = card in [event.value for event in line.on(pile)]
    further = distance(line.after, card, known) > distance(line.before, card)
    return line.is_rival_with(seat, card) and passed and (further or bool(line.last.turned_up == 1))


def stop_short(line, pile, value, seat, card):
    fits = any(move.target == f"B{pile}" for move in line.built.legal)
    stands = line.ends_turn and line.after.building[pile - 1].value == value
    straight = way(line.after, pile, card) == list(range(value + 1, card)) != []
    return line.is_rival_with(seat, card) and fits and stands and straight


def start_pile(line, pile, value):
    was_empty = not line.before.building[pile - 1].value
    return was_empty and line.on(pile)[0].value == value


def approach_stock(line, pile, value, card):
    nearer = distance(line.after, card, [pile]) < distance(line.before, card)
    return (
        line.after.seats[line.seat].stock_top == card
        and line.on(pile)[-1].value == value < card != WILD
        and nearer
    )


def keep_for_stock(line, card, stock):
    ways = [way(line.after, pile, stock) or [] for pile in piles_of(line.after)]
    on_the_way = any(card in numbers for numbers in ways if len(numbers) == distance(line.after, stock))
    own = [*line.kept, *(each for pile in line.discards(line.after) for each in pile)]
    only_one = card in line.kept and own.count(card) == 1 and not line.parts_with(card)
    return only_one and card < line.stock(partner=False) == stock and on_the_way and line.ends_turn


def keep_wild(line):
    playable = any(move.source == "HW" for move in line.can_build(line.built))
    return line.ends_turn and WILD in line.kept and playable and not line.parts_with(WILD)


def hold(line, card, partner):
    fits = any(move.source == ("PS" if partner else "S") for move in (*line.legal, *line.after.legal))
    return fits and not line.stock_plays and line.stock(partner) == card


def stock_moves(view, partner):
    return [move for move in view.legal if move.source == ("PS" if partner else "S")]


def hold_for_draw(line, card, partner):
    sees_cards = not line.ends_turn and not line.last.undoable
    return hold(line, card, partner) and sees_cards and bool(stock_moves(line.after, partner))


def hold_wild(line, card, partner):
    rules = line.before.rules
    always_fits = all(takes_wild(rules, value, WILD) for value in range(1, rules.highest))
    return card == WILD and always_fits and hold(line, card, partner)


def hold_from_rival(line, card, partner, seat, stock):
    nearer = 0 <= stock - card - 1 < distance(line.built, stock)
    fits = bool(stock_moves(line.built, partner)) or not line.ends_turn
    return hold(line, card, partner) and line.is_rival_with(seat, stock) and fits and nearer


def hold_new_pile(line, card, partner):
    def starts_one(move):
        game = line.game_before_last.copy()
        was_empty = not line.built.building[int(move.target[1]) - 1].value
        event = play_observed(game, move)
        return (
            (was_empty and card != line.before.rules.highest)
            or event.restarted
            or (line.before.rules.restart_waits and event.turned_up == 1)
            or event.turned_up is None
        )

    return hold(line, card, partner) and all(map(starts_one, stock_moves(line.built, partner)))


def uncover(line, pile, card=None):
    taken = any(event.move.source == f"D{pile}" for event in line.events)
    was, now = (
        line.discards(view)[pile - 1][-1:]
        for view in (line.before, line.built if line.ends_turn else line.after)
    )
    return taken and was != now == ((card,) if card else ())


def tops(line):
    return [pile[-1] for pile in line.discards(line.built) if pile]


def cover_far(line, card, pile, under):
    furthest = all(distance(line.built, top) <= distance(line.built, under) for top in tops(line))
    return line.discarded(card, pile) == (under, card) and furthest


def cover_spare(line, card, pile, under, source):
    left = line.kept if source == "H" else line.discards(line.after)[int(source[1]) - 1][-1:]
    return line.discarded(card, pile) == (under, card) and under in left


def feeds(line, _better, pile, seat, card):
    theirs = [cards[-1] for cards in line.after.seats[seat].discards if cards]
    rules, top = line.after.rules, [None, *line.after.building[pile - 1].cards][-1]
    for number in way(line.after, pile, card):
        played = number if number in theirs else WILD
        if played not in theirs or (played == WILD and not takes_wild(rules, number - 1, top)):
            return False
        theirs.remove(played)
        top = None if number == rules.highest else played
    return line.is_rival_with(seat, card) and bool(line.on(pile))


def spends_wild(line, better):
    def spent(played):
        built = [event for event in played.events if not event.move.ends_turn]
        return sum(event.card == WILD and event not in played.stock_plays for event in built)

    return spent(line) > spent(better) and len(line.stock_plays) <= len(better.stock_plays)


CLAIMS = {
    "win": lambda line: line.seat in line.game.result.winners,
    "play_stock": lambda line, **stock: before_stock(line, **stock) == [],
    "reach_stock": reach_stock,
    "stock_last": stock_last,
    "new_hand": lambda line: line.last.drawn > 0 and line.last.drawn_by == line.seat and not line.ends_turn,
    "hold_for_draw": hold_for_draw,
    "hold_for_hand": lambda line, **params: hold(line, **params) and CLAIMS["new_hand"](line),
    "hold_wild": hold_wild,
    "hold_from_rival": hold_from_rival,
    "hold_new_pile": hold_new_pile,
    "hold": hold,
    "jump_past": jump_past,
    "stop_short": stop_short,
    "complete_pile": lambda line, pile: any(event.completed for event in line.on(pile)),
    "start_pile": start_pile,
    "approach_stock": approach_stock,
    "keep_for_stock": keep_for_stock,
    "keep_wild": keep_wild,
    "uncover": uncover,
    "free_pile": uncover,
    "draw_more": lambda line, count: line.ends_turn and len(line.kept) + count == line.before.rules.hand,
    "nothing_fits": lambda line: not line.can_build(line.before) and not limited(line),
    "first_turn_limit": lambda line, count: limited(line) and count == line.built.started,
    "can_wait": can_wait,
    "park_wild": lambda line, pile: bool(line.discarded(WILD, pile)),
    "fill_discard": lambda line, card, pile: (
        line.before.rules.fill_discards and line.discarded(card, pile) == (card,)
    ),
    "stack_same": lambda line, card, pile: line.discarded(card, pile) == (card, card),
    "stack_down": lambda line, card, pile, under: (
        line.discarded(card, pile) == (under, card) and card < under < WILD
    ),
    "discard_on_empty": lambda line, card, pile: line.discarded(card, pile) == (card,),
    "cover_far": cover_far,
    "cover_spare": cover_spare,
    "discard": lambda line, card, pile: bool(line.discarded(card, pile)),
    "end_turn": lambda line: str(line.last.move) == "end",
}
FAULTS = {
    "misses_win": lambda line, better: CLAIMS["win"](better) and not line.game.result,
    "misses_stock": lambda line, better, card, partner: (
        not line.stock_plays
        and better.stock_plays[0].card == card == line.stock(partner)
        and (line.ends_turn or not stock_moves(line.after, partner) or bool(line.last.restarted))
    ),
    "misses_new_hand": lambda line, better: line.ends_turn and CLAIMS["new_hand"](better),
    "misses_block": lambda line, better, **params: line.ends_turn and jump_past(better, **params),
    "feeds": feeds,
    "spends_wild": spends_wild,
    "buries": lambda line, _, card, pile, under: (
        line.discarded(card, pile) == (under, card) and (under < card or under == WILD)
    ),
}
