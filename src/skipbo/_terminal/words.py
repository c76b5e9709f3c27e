"""Small pieces of English that both front ends use."""

import time
from collections.abc import Iterator

from skipbo._engine.moves import Move
from skipbo._engine.presets import closest_preset, differences
from skipbo._engine.rules import Rules, deck_size
from skipbo._tables.model.settings import Settings
from skipbo._tables.model.state import UnfinishedGame
from skipbo._terminal.goal import in_brief, in_full, round_name
from skipbo._text.narration import safe_name
from skipbo._text.words import counted, listed

_COUNTS = {3: "three", 4: "four", 5: "five"}
_COMPLETED = {
    "restart": "is shuffled away, and a drawn card starts a new one",
    "shuffle": "is shuffled into the draw pile",
    "aside": "is set aside until the draw pile runs out",
}
_MUST_PLAY = {
    "nothing": "",
    "one_card": " If any of your cards fits, you must play one first.",
    "ones": " If a 1 of yours can start a pile, you must play it first.",
}
_STUCK = " A 1 on a stock may then never fit, and the round is blocked once no stock card can be played."


def safe_text(text: str) -> str:
    """Someone else's words, at any length, with nothing in them that could steer a terminal."""
    return "".join(map(safe_name, text))


def describe_move(move: Move) -> str:
    if not (move.source and move.target):
        return "end your turn"
    whose, source = "your partner's" if move.source[0] == "P" else "your", move.source.removeprefix("P")
    card = {"S": "stock card", "D": f"top card of discard pile {source[1:]}", "H": source[1:]}[source[0]]
    card = f"{whose} {'wild' if source == 'HW' else card}"
    if move.ends_turn:
        return f"discard {card} on pile {move.target[1]}"
    return f"play {card} on pile {move.target[1]}" + f" as {move.number}" * bool(move.number)


def game_title(rules: Rules, goal: Settings) -> str:
    preset = closest_preset(rules)
    name = "house" if differences(rules, preset) else preset
    called = safe_text(goal.rules_name) if goal.rules_name else f"{name} rules"
    return ", ".join([called, *["teams"] * rules.teams, *in_brief(goal)])


def saved_game(game: UnfinishedGame) -> str:
    names = listed([safe_name(name or "") for name in game["names"]])
    when = time.strftime("%d %b %H:%M", time.localtime(game["updated"])).lstrip("0")
    goal = Settings.among(game)
    progress = f", {round_name(goal, game['round']).lower()}" if goal.is_match else ""
    return f"{when}, {game_title(Rules.from_dict(game['rules']), Settings())}{progress}: {names}"


def describe_rules(rules: Rules, goal: Settings) -> Iterator[str]:
    """The rules of this very table, a paragraph at a time."""
    if rules.teams:
        yield (
            "You play in pairs, and win when both your stocks are empty. "
            "You may also play from your partner's stock and discard piles."
        )
    else:
        yield "Be the first to play every card of your stock. Only its top card is face up."
    hand, restarts = _COUNTS[rules.hand], rules.completed == "restart"
    yield (
        f"On your turn your hand is filled to {hand}. Play as many cards as you like from your stock, your "
        f"hand and the tops of your discard piles. If you play your whole hand, you draw {hand} more."
    )
    if deck_size(rules) != deck_size(Rules()):
        wilds = counted(rules.wilds, "wild")
        yield f"A deck has {rules.copies} each of the numbers 1 to {rules.highest}, and {wilds}."
    start = "Any card starts a pile" if rules.start == "any" else "Only a 1 or a wild starts a pile"
    limit = f" (only {counted(rules.first_turn_piles, 'pile')} on your first turn)"
    yield (
        f"Everyone shares the {_COUNTS[rules.places]} building piles. Each takes its next number, or a wild. "
        + "A wild cannot go on a wild. " * (not rules.wild_on_wild)
        + f"A wild cannot be the {rules.highest}. " * (not rules.wild_completes)
        + f"{start}{limit * (rules.first_turn_piles < rules.places)}. "
        + f"A pile that reaches {rules.highest} {_COMPLETED[rules.completed]}."
        + " While a stock shows a 1, the place stays empty instead." * (restarts and rules.restart_waits)
        + _STUCK * (restarts and not rules.restart_waits)
    )
    must_start = " If nothing fits and a place is empty, you must start a pile first."
    if not rules.must_start:
        must_start = " Whoever begins the round must start a pile first."
    yield (
        "End your turn by putting a hand card on any of your four discard piles."
        + " Empty ones have to be filled first." * rules.fill_discards
        + " Once you have played a card, you may also just end it." * (rules.discard == "optional")
        + must_start * (rules.start == "any")
        + _MUST_PLAY[rules.must_play]
        + " Wilds cannot be discarded." * (not rules.wild_discard)
    )
    yield " ".join(in_full(goal))
