"""Writes and checks positions: where every card is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from skipbo._engine import kernel, layout, states
from skipbo._engine.errors import PositionError, RulesError
from skipbo._engine.fields import Fields
from skipbo._engine.layout import PLACES, WILD
from skipbo._engine.rules import Rules
from skipbo._engine.shapes import PositionDict

_LARGEST_COUNTER = 1_000_000
_check = Fields(PositionError)


def write_position(rules: Rules, state: list[int]) -> PositionDict:
    def cards(pile: int) -> list[int]:
        return list(states.read_pile(state, pile))

    return {
        "rules": rules.to_dict(),
        **states.read_counters(state),
        "building": [
            {"value": state[layout.VALUE + place], "cards": cards(layout.BUILDING + place)}
            for place in range(rules.places)
        ],
        "draw": cards(layout.DRAW),
        "completed": cards(layout.COMPLETED),
        "seats": [
            {
                "stock": cards(layout.seat_piles(seat) + layout.STOCK),
                "hand": list(states.read_hand(state, seat)),
                "discards": list(map(list, states.read_discards(state, seat))),
            }
            for seat in range(rules.players)
        ],
    }


def read_position(data: object) -> tuple[Rules, list[int]]:
    position = _check.mapping(data, "the position", "rules", "turn", "building", "draw", "seats")
    rules = read_rules(position)
    state = states.empty_state(rules)
    for name, value in read_counters(position, rules).items():
        state[states.COUNTER_SLOTS[name]] = value

    piles = {
        layout.DRAW: _check.cards(position["draw"], "draw"),
        layout.COMPLETED: _check.cards(position.get("completed", ()), "completed"),
    }
    for place, (value, cards) in enumerate(read_building(position, rules)):
        state[layout.VALUE + place] = value
        piles[layout.BUILDING + place] = cards
    hands = []
    for seat, entry in enumerate(_check.sequence(position["seats"], "seats", rules.players)):
        name = f"seats[{seat}]"
        entry = _check.mapping(entry, name, "stock", "hand", "discards")
        own = layout.seat_piles(seat)
        piles[own + layout.STOCK] = _check.cards(entry["stock"], f"{name}.stock")
        piles.update(enumerate(read_discards(entry, name), own + layout.DISCARDS))
        hands.append(_check.cards(entry["hand"], f"{name}.hand", rules.hand))

    check_deck(rules, chain(*piles.values(), *hands))
    for pile, cards in piles.items():
        states.fill_pile(state, pile, cards)
    for seat, cards in enumerate(hands):
        states.fill_hand(state, seat, cards)
    state[layout.OUTCOME] = outcome_of(rules, state)
    return rules, state


def read_rules(data: Mapping[str, Any]) -> Rules:
    try:
        return Rules.from_dict(data["rules"])
    except RulesError as error:
        raise PositionError(f"in the rules, {error}") from None


def read_counters(data: Mapping[str, Any], rules: Rules) -> dict[str, int]:
    counters = {
        name: _check.integer(
            data.get(name, 0), name, 0, rules.players - 1 if name == "turn" else _LARGEST_COUNTER
        )
        for name in states.COUNTER_SLOTS
    }
    if counters["started"] > counters["played"]:
        raise PositionError("started cannot be more than played")
    return counters


def read_building(data: Mapping[str, Any], rules: Rules) -> list[tuple[int, tuple[int, ...]]]:
    building = []
    for place, entry in enumerate(_check.sequence(data["building"], "building", rules.places)):
        name = f"building[{place}]"
        entry = _check.mapping(entry, name, "value", "cards")
        value = _check.integer(entry["value"], f"{name}.value", 0, rules.highest)
        cards = _check.cards(entry["cards"], f"{name}, with value {value},", value)
        for depth, card in enumerate(reversed(cards)):
            if card not in (value - depth, WILD):
                raise PositionError(
                    f"{name} has a {card} where its value {value} calls for a {value - depth}"
                )
        building.append((value, cards))
    return building


def read_discards(seat: Mapping[str, Any], name: str) -> tuple[tuple[int, ...], ...]:
    piles = _check.sequence(seat["discards"], f"{name}.discards", layout.DISCARD_PILES)
    return tuple(_check.cards(pile, f"{name}.discards[{index}]") for index, pile in enumerate(piles))


def check_deck(rules: Rules, cards: Iterable[int]) -> None:
    state = states.empty_state(rules)
    for card, count in Counter(cards).items():
        kind = "wilds" if card == WILD else f"{card}s"
        if not (most := layout.copies_of(state, card)):
            raise PositionError(f"these rules have no {kind}")
        if count > most:
            raise PositionError(f"there are {count} {kind}, and these rules have only {most}")


def outcome_of(rules: Rules, state: list[int]) -> int:
    finished = [side for side in rules.sides if not layout.side_stock_size(state, side[0])]
    if len(finished) > 1:
        raise PositionError("more than one side has no stock left, but a round ends with the first")
    if finished:
        return layout.WON
    if rules.highest in state[layout.VALUE : layout.VALUE + PLACES]:
        raise PositionError(
            f"a building pile stands at {rules.highest}, but a complete pile is removed at once"
        )
    return layout.BLOCKED if kernel.is_blocked(state) else layout.PLAYING
