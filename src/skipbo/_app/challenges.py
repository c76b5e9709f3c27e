"""The same deal for two people. A challenge's text holds all of it, so any copy of the game reads it."""

import base64
import json
import zlib
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from skipbo._app.call import Call
from skipbo._app.coach import own_figures
from skipbo._app.progress import can_challenge, rating_of
from skipbo._app.requests import Body
from skipbo._bots.names import BOT_NAMES
from skipbo._engine.game import played_back
from skipbo._engine.layout import MAX_CARDS
from skipbo._engine.match import cards_left_in
from skipbo._engine.presets import closest_preset
from skipbo._engine.record import Record
from skipbo._engine.rules import OPTIONS, Rules, RulesDict
from skipbo._engine.shuffle import SEED_BITS
from skipbo._store import people, progress
from skipbo._store.database import Transaction
from skipbo._store.history import PastRound
from skipbo._tables.commands.lobby import NewTable
from skipbo._tables.commands.text import read_stored_name
from skipbo._tables.errors import ConflictError, InvalidError, MissingError
from skipbo._tables.model import keys
from skipbo._tables.model.entries import Hinted

FORMAT = 1
_Count = Annotated[int, Field(ge=0, le=100 * MAX_CARDS)]


class ChallengeText(Body):
    challenge: str = Field(max_length=2000)


class Acceptance(ChallengeText):
    name: str


class Showing(TypedDict):
    """How someone did."""

    name: str
    won: bool
    left: _Count  # cards in their side's stock
    rivals_left: _Count  # and in the smallest of the others
    helped: bool
    mistakes: _Count
    rating: _Count | None  # of this round alone, if it was played to the end


class ChallengeLink(TypedDict):
    challenge: str


class RoundPlace(TypedDict):
    code: str
    deal: int


class ChallengeOffer(TypedDict):
    name: str
    preset: str
    rules: RulesDict
    bots: list[str | None]
    under_way: str | None
    played: RoundPlace | None
    results: list[Showing]  # yours and theirs, once you have played it


class Accepted(TypedDict):
    code: str


class _Challenge(NamedTuple):
    """It is written as a JSON list, which keeps a link short."""

    format: int
    rules: dict[str, Any]
    bots: list[str | None]
    seed: Annotated[int, Field(ge=0, lt=2**SEED_BITS)]
    starter: int
    showing: list[Any]


_CHALLENGE, _SHOWING = TypeAdapter(_Challenge), TypeAdapter(Showing)


async def make(call: Call, code: str, deal: int) -> ChallengeLink:
    """A challenge to play the deal of one of the person's solo rounds."""
    past, record = await _round(call, keys.read_code(code), deal)
    if not can_challenge(past):
        raise ConflictError("no_challenge", "Only a solo round that was played to the end makes a challenge.")
    rules, preset = record.rules, closest_preset(record.rules)
    usual = Rules.preset(preset, players=rules.players)
    changes = {name: getattr(rules, name) for name in OPTIONS if getattr(rules, name) != getattr(usual, name)}
    challenge = _Challenge(
        FORMAT,
        {"preset": preset, **changes},
        [seat.bot for seat in past.seats],
        record.seed,
        record.starter,
        list((await _showing(call, past)).values()),
    )
    # zlib brings a checksum, and base 32 has nothing that a messenger would cut off or change.
    packed = zlib.compress(json.dumps(challenge, separators=(",", ":"), ensure_ascii=False).encode())
    return {"challenge": base64.b32encode(packed).decode().rstrip("=").lower()}


async def look(call: Call, body: ChallengeText) -> ChallengeOffer:
    """What a challenge is. The sender's result stays hidden until the person has played that deal."""
    challenge, rules, theirs = _read(body.challenge)

    def read(store: Transaction) -> tuple[PastRound | None, str | None]:
        who = store, _person(store, call), challenge.seed
        return progress.first_with_seed(*who), progress.begun(*who).get(True)

    past, under_way = await call.read(read)
    return {
        "name": theirs["name"],
        "preset": closest_preset(rules),
        "rules": rules.to_dict(),
        "bots": challenge.bots,
        "under_way": under_way,
        "played": {"code": past.code, "deal": past.deal} if past else None,
        "results": [await _showing(call, past), theirs] if past else [],
    }


async def accept(call: Call, body: Acceptance) -> Accepted:
    """Deal a challenge. Someone who is playing it gets that table again."""
    challenge, rules, _ = _read(body.challenge)
    begun = await call.read(lambda store: progress.begun(store, _person(store, call), challenge.seed))
    if True in begun:
        return {"code": begun[True]}
    call.limits.tables.spend(call.client.address)
    wish = NewTable(
        name=body.name,
        rules={**rules.to_dict(), "preset": closest_preset(rules)},
        bots={seat: level for seat, level in enumerate(challenge.bots) if level},
        starter=challenge.starter,
        seed=challenge.seed,
        deal=True,
    )
    seat = await call.tables.create(wish, call.caller)
    if begun:  # They have left it, and so know some of its cards.
        await call.tables.act(seat["code"], seat["token"], lambda _, actor: Hinted(actor.seat))
    return {"code": seat["code"]}


def _person(store: Transaction, call: Call) -> str:
    return people.current(store, call.caller) or ""


async def _round(call: Call, code: str, deal: int) -> tuple[PastRound, Record]:
    past = await call.read(lambda store: progress.one(store, _person(store, call), code, deal))
    if not (past and past.record):
        raise MissingError("no_such_record", "There is no such round, or it is still being played.")
    return past, past.record


async def _showing(call: Call, past: PastRound) -> Showing:
    await call.coach.review_round(past.code, past.deal, call.account, whole=True)
    past, record = await _round(call, past.code, past.deal)
    own, figures, rating = past.seats[past.own], own_figures(past), rating_of([past])
    current = (await call.read(people.device_of, call.caller)).current
    left = cards_left_in(played_back(record))
    return {
        "name": (current and current.name) or own.name,
        "won": own.won,
        "left": left[past.own],
        "rivals_left": min(left[side[0]] for side in record.rules.sides if past.own not in side),
        "helped": own.helped or past.seen,
        "mistakes": figures["mistakes"] if figures else 0,
        "rating": rating["value"] if rating and can_challenge(past) else None,
    }


def _read(text: str) -> tuple[_Challenge, Rules, Showing]:
    refusal = InvalidError("bad_challenge", "This challenge is damaged or cut short. Ask for the link again.")
    try:
        data = json.loads(zlib.decompress(base64.b32decode(text + "=" * (-len(text) % 8), casefold=True)))
        if data[0] > FORMAT:
            refusal = InvalidError("newer_challenge", "This challenge needs a newer skipbo.")
            raise refusal
        challenge = _CHALLENGE.validate_python(data)
        rules = Rules.from_dict({**challenge.rules, "players": len(challenge.bots)})
        showing = _SHOWING.validate_python(dict(zip(Showing.__annotations__, challenge.showing, strict=True)))
        showing["name"] = read_stored_name(showing["name"])
        if challenge.bots.count(None) != 1 or not {*challenge.bots} <= {None, *BOT_NAMES}:
            raise ValueError("the seats")
        if not 0 <= challenge.starter < rules.players:
            raise ValueError("the starter")
    except (ValueError, TypeError, LookupError, RecursionError, zlib.error, InvalidError):
        raise refusal from None
    return challenge, rules, showing
