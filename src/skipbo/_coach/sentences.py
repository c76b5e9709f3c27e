"""Reasons in English. The browser has its own, in each language."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from skipbo._coach.reasons import Reason
from skipbo._coach.shapes import PlayedCardDict, ReasonDict
from skipbo._engine.cards import a_card, card_name
from skipbo._engine.layout import WILD
from skipbo._text.words import listed

SENTENCES = {
    "win": "This wins the round.",
    "play_stock": "Play {whose} stock {card} on building pile {pile}.",
    "reach_stock": "{cards} {reach} {whose} stock {card}.",
    "stock_last": "{Whose} stock {card} fits already, but get rid of other cards first: it will still fit.",
    "hold_for_draw": "{Whose} stock {card} will still fit, so see the new cards first.",
    "hold_for_hand": "{Whose} stock {card} fits, but here a whole new hand is worth more.",
    "hold_wild": "{Whose} stock wild can wait: it always fits, and may fill a gap for you later.",
    "hold_from_rival": "{Whose} stock {card} can wait: it would bring a pile near {name}'s stock {stock}.",
    "hold_new_pile": "{Whose} stock {card} can wait: it would give the others a new pile to build on.",
    "hold": "{Whose} stock {card} fits too, but the coach rates your chance higher this way.",
    "new_hand": "Play out your hand, and you draw a new one at once.",
    "jump_past": "Take building pile {pile} past the {card} that {name} wants to play from the stock.",
    "stop_short": "Leave building pile {pile} at {value}: more would help {name} reach the stock {card}.",
    "complete_pile": "Finish building pile {pile}, so that its place starts afresh.",
    "start_pile": "Start building pile {pile} at {value}, to have one more to build on.",
    "approach_stock": "Build pile {pile} up to {value}, nearer to your stock {card}.",
    "keep_for_stock": "Keep the {card}: it is your only one, and on the way to your stock {stock}.",
    "keep_wild": "Keep your wild for a gap on the way to a stock card.",
    "can_wait": "The {card} fits, but can wait: your cards lead to no stock card yet.",
    "uncover": "Playing from discard pile {pile} uncovers {a_card}.",
    "free_pile": "This empties discard pile {pile}, which gives you room.",
    "draw_more": "Playing from your hand lets you draw {count} cards next turn.",
    "nothing_fits": "None of your cards fits a building pile.",
    "first_turn_limit": "On your first turn you may start only {piles}.",
    "park_wild": "Put the wild on pile {pile}: you can play it from there, and it makes room in your hand.",
    "fill_discard": "Discard the {card} on pile {pile}: at this table, empty piles come first.",
    "stack_same": "Discard the {card} on the other {card} on pile {pile}: that buries nothing.",
    "stack_down": "Discard the {card} on the {under} on pile {pile}, so that they come off in order.",
    "discard_on_empty": "Discard the {card} on the empty pile {pile}, where it covers nothing.",
    "cover_far": "Discard the {card} on the {under} on pile {pile}, your top card furthest from fitting.",
    "cover_spare": "Discard the {card} on the {under} on pile {pile}: you have another {under} {where}.",
    "discard": "Discard the {card} on pile {pile}: the coach expects the least harm from that.",
    "end_turn": "End the turn: this time you need not discard.",
    "misses_win": "It misses a certain win.",
    "misses_stock": "It passes up the chance to play {whose} stock {card}.",
    "misses_new_hand": "It passes up playing out your hand, which would bring a new one at once.",
    "misses_block": "It passes up taking building pile {pile} past {name}'s stock {card}.",
    "feeds": "It opens building pile {pile} for {name}'s stock {card}.",
    "spends_wild": "It gives up a wild that you could have kept.",
    "buries": "It buries the {under} on discard pile {pile} under {a_card}.",
}


def sentence(reason: Reason, names: Sequence[str]) -> str:
    params: dict[str, Any] = {**reason.params}
    words = params | {key: card_name(params[key]) for key in ("card", "under", "stock") if key in params}
    words["whose"] = "your partner's" if params.get("partner") else "your"
    words["Whose"] = words["whose"].capitalize()
    if source := params.get("source"):
        words["where"] = "in your hand" if source == "H" else f"on pile {source[-1]}"
    if "card" in params:
        words["a_card"] = a_card(params["card"])
    if count := params.get("count"):
        words["piles"] = "one pile" if count == 1 else f"{count} piles"
    if "seat" in params:
        words["name"] = names[params["seat"]]
    if "cards" in params:
        words["way"] = way = _way(params["cards"])
        words["cards"] = way[0].upper() + way[1:]
        words["reach"] = "reach" if len(params["cards"]) > 1 else "reaches"
    return SENTENCES[reason.kind].format_map(words)


def with_sentences(reasons: Sequence[Reason], names: Sequence[str]) -> list[ReasonDict]:
    return [{"kind": each.kind, "params": each.params, "text": sentence(each, names)} for each in reasons]


def _way(cards: Sequence[PlayedCardDict]) -> str:
    parts = []
    for source, run in groupby(cards, lambda step: step["source"]):
        faces = [f"wild (as {step['value']})" if step["card"] == WILD else str(step["card"]) for step in run]
        owner = "your partner's " if source.startswith("P") else ""
        parts.append(
            f"the {listed(faces)} from {'your hand' if source == 'H' else f'{owner}pile {source[-1]}'}"
        )
    return listed(parts)
