"""Entries as they are stored: a kind, and JSON. Every later release has to read all that was ever written."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from skipbo._engine.moves import Move
from skipbo._engine.result import read_result
from skipbo._engine.rules import Rules
from skipbo._tables.model.entries import (
    Checkpoint,
    Clocked,
    Entry,
    Hinted,
    Message,
    Moved,
    Reminded,
    Resigned,
    Said,
    SetupChanged,
    Stopped,
    Undone,
)
from skipbo._tables.model.settings import Settings
from skipbo._tables.model.setup import Counted, Seat, Setup, counted_in

Json = Mapping[str, Any]

_RESULTS_REPEATED = 20  # In a match of a usual length, no checkpoint needs another.

# Stored under these names. One that an older release did not write takes its default.
_STATUS_KEYS = ("stand_in", "resting", "left", "ready", "missed", "resigned", "unasked")
_SEAT_KEYS = ("id", "name", "bot", "face", "occupant", "claim", "former", *_STATUS_KEYS)
_SETUP_KEYS = ("owner", "host", "opener", "was_slow", "preset", "position", "origin")


def encode(entry: Entry) -> tuple[str, Json]:
    match entry:
        case Moved(move, by_stand_in):
            return "move", {"move": str(move), "stand_in": True} if by_stand_in else {"move": str(move)}
        case Stopped():
            return "stop", {}
        case Resigned(seat):
            return "resign", {"seat": seat}
        case Undone(keep, helped):
            return "undo", {"keep": keep, "helped": list(helped)}
        case Hinted(seat):
            return "helped", {"seat": seat}
        case Said(message):
            return "chat", message
        case Clocked(used, clock):
            return "clock", {"used": used, "clock": clock}
        case Reminded():
            return "remind", {}
        case SetupChanged(setup, new_version, announcement):
            said = {"said": announcement} if announcement else {}
            return "setup" if new_version else "marks", {**_write_setup(setup), **said}
        case Checkpoint():
            return "checkpoint", write_checkpoint(entry, whole=False)


def decode(kind: str, data: Json, results: Sequence[Counted] = ()) -> Entry:
    """`results` are the match's so far, which a checkpoint may refer to."""
    match kind:
        case "move":
            return Moved(Move(data["move"]), "stand_in" in data)
        case "stop":
            return Stopped()
        case "resign":
            return Resigned(data["seat"])
        case "undo":
            return Undone(data["keep"], tuple(data["helped"]))
        case "helped":
            return Hinted(data["seat"])
        case "chat":
            return Said(cast(Message, data))
        case "clock":
            return Clocked(data["used"], data["clock"])
        case "remind":
            return Reminded()
        case "setup" | "marks":
            return SetupChanged(_read_setup(data), kind == "setup", data.get("said"))
        case "checkpoint":
            return read_checkpoint(data, results)
    raise ValueError("unknown kind of entry")


def write_checkpoint(entry: Checkpoint, *, whole: bool) -> Json:
    """In a long match it has only the last result, unless `whole`, so that storage stays linear."""
    game = None
    if entry.game:
        match, seed = entry.game
        earlier = 0 if whole or len(match.results) <= _RESULTS_REPEATED else len(match.results) - 1
        results = [{**result.to_dict(), "cards_left": cards} for result, cards in counted_in(match)[earlier:]]
        game = {"starter": match.starter, "earlier": earlier, "results": results, "seed": str(seed)}
    return {
        "version": entry.version,
        "setup": _write_setup(entry.setup),
        "deal": entry.deal,
        "game": game,
        "chat": entry.chat,
        "previous": entry.previous,
    }


def results_in(checkpoint: Json) -> tuple[int, list[Counted]]:
    """How many results a stored checkpoint leaves to those before it, and the ones that it has."""
    game = checkpoint["game"] or {"results": []}
    results = [(read_result(each), tuple(each.get("cards_left", ()))) for each in game["results"]]
    return game.get("earlier", 0), results


def read_checkpoint(data: Json, before: Sequence[Counted]) -> Checkpoint:
    setup, game = _read_setup(data["setup"]), None
    if stored := data["game"]:
        earlier, results = results_in(data)
        if earlier > len(before):
            raise ValueError("a result is missing")
        match = setup.match(stored["starter"], (*before[:earlier], *results))
        game = match, int(stored["seed"])
    return Checkpoint(data["version"], setup, data["deal"], game, tuple(data["chat"]), data.get("previous"))


def _write_setup(setup: Setup) -> Json:
    seats = [seat and {key: getattr(seat, key) for key in _SEAT_KEYS} for seat in setup.seats]
    return {
        "rules": setup.rules.to_dict(),
        "seats": seats,
        **setup.settings.to_dict(),
        **{key: getattr(setup, key) for key in _SETUP_KEYS},
    }


def _read_setup(data: Json) -> Setup:
    seats = tuple(seat and _read_seat(seat) for seat in data["seats"])
    rules, settings = Rules.from_dict(data["rules"]), Settings.among(data)
    return Setup(rules=rules, seats=seats, settings=settings, **_picked(data, _SETUP_KEYS))


def _read_seat(data: Json) -> Seat:
    return Seat(**{**_picked(data, _SEAT_KEYS), "former": tuple(data.get("former", ()))})


def _picked(data: Json, keys: Sequence[str]) -> Json:
    return {key: data[key] for key in keys if key in data}
