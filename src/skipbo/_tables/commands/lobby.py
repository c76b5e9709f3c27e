"""Commands that make a table and arrange it before the deal."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from skipbo._bots.names import BOT_NAMES, CHARACTERS
from skipbo._engine.errors import SkipBoError
from skipbo._engine.game import Game
from skipbo._engine.layout import MAX_PLAYERS
from skipbo._engine.rules import Rules
from skipbo._engine.shuffle import draw_starter, new_seed
from skipbo._people.names import distinct
from skipbo._tables.commands.actor import Actor, require_host, require_version
from skipbo._tables.commands.text import read_name, read_rules_name, read_title
from skipbo._tables.errors import ConflictError, InvalidError, invalid, owners_seat
from skipbo._tables.model import keys
from skipbo._tables.model.entries import Checkpoint, Entry
from skipbo._tables.model.settings import ANY_TIME, Settings
from skipbo._tables.model.setup import Seat, Setup
from skipbo._tables.model.table import Table, checkpoint, setup_change, status_change

_NAMED_WITH_THE_RULES = ("target", "rounds", "minutes", "scoring")


@dataclass(frozen=True, kw_only=True)
class NewTable(Settings):
    """What the creator asks for, as in docs/build/http-api.md."""

    name: str
    rules: Mapping[str, Any] = field(default_factory=dict)
    bots: Mapping[int, str] = field(default_factory=dict)
    position: Mapping[str, Any] | None = None
    deal: bool = False
    seed: int | None = None  # a challenge's


def newcomer(name: str, occupant: str) -> Seat:
    return Seat(id=keys.new_id(), name=read_name(name), occupant=occupant)


def create(wish: NewTable, creator: Seat) -> Checkpoint:
    """A table's first entry."""
    given = None if wish.position is None else _read_position(wish.position)
    rules = given.rules if given else _read_rules(wish.rules)
    free = [number for number in range(rules.players) if number not in wish.bots]
    if len(free) + len(wish.bots) > rules.players:
        raise _bad_seats(f"With {rules.players} players, the seats are 0 to {rules.players - 1}.")
    if given and len(free) != 1:
        raise _bad_seats("A game from a position is for one person: every other seat needs a bot.")
    if not given and wish.seed is None and 0 in wish.bots:
        raise _bad_seats("Seat 0 is yours, so it cannot have a bot.")
    seats: list[Seat | None] = [creator if number == free[0] else None for number in range(rules.players)]
    for number, level in sorted(wish.bots.items()):
        bot = _new_bot(level)
        seats[number] = replace(bot, name=distinct(bot.name, _names(seats)))
    _checked_starter(wish.starter, rules)
    settings = Settings.among(_cleaned(vars(wish)))
    setup = Setup(
        rules=rules,
        seats=tuple(seats),
        owner=creator.id,
        host=creator.id,
        opener=creator.occupant,
        settings=replace(settings, target=None, rounds=None) if given else settings,
        position=given.position() if given else None,
        origin="replay" if given else None,
        preset=None if given else wish.rules.get("preset"),
    )
    table = Table("", 0, 0, 0, _checked_goal(setup))
    return start(table, Actor(free[0]), seed=wish.seed) if wish.deal else checkpoint(table, setup)


def join(table: Table, seat: Seat, earlier: Collection[str] = ()) -> Entry | None:
    """`earlier` are the occupants that this person has been at this table."""
    setup = table.setup
    if (number := setup.seat_of(seat.occupant)) is not None:
        sits_out = setup.settings.title and table.phase == "over" and setup.seat(number).left
        return (
            status_change(table, setup.with_status(number, left=False, stand_in=False)) if sits_out else None
        )
    if setup.settings.title and not setup.position and table.phase in ("lobby", "over"):
        setup = _with_room(_between_games(setup))
    if None not in setup.seats:
        raise ConflictError("table_full", "Every seat at this table is taken. You can still watch.")
    if setup.opener in earlier:
        setup = replace(setup, opener=seat.occupant, host=seat.id)
    setup = setup.with_seat(
        setup.seats.index(None), replace(seat, name=distinct(seat.name, _names(setup.seats)))
    )
    if setup.number_of(setup.owner) is None:
        setup = replace(setup, owner=seat.id, host=seat.id)
    return checkpoint(table, setup) if table.round else setup_change(table, setup)


def rename(table: Table, actor: Actor, name: str, face: str | None = None) -> Entry | None:
    """Rename the seat, in any phase. Without a `face`, it keeps the one that it has."""
    others = (seat for number, seat in enumerate(table.setup.seats) if number != actor.seat)
    name, face = distinct(read_name(name), _names(others)), face or table.setup.seat(actor.seat).face
    return status_change(table, table.setup.with_status(actor.seat, name=name, face=face))


def edit(table: Table, actor: Actor, changes: Mapping[str, Any]) -> Entry | None:
    """`changes` is the body of PATCH in docs/build/http-api.md."""
    require_host(table, actor)
    changes = _cleaned(changes)
    if (version := changes.pop("version", None)) is not None:
        require_version(table, version)
    if changes.keys() <= ANY_TIME:
        # Otherwise a host could switch the deadline off, and take the seats of those who are away.
        was_slow = table.setup.was_slow or (
            table.settings.slow and "timer" in changes and table.phase == "playing"
        )
        return status_change(table, replace(table.setup.with_settings(**changes), was_slow=was_slow))
    _require_lobby(table)
    old = table.setup
    if old.position:
        raise InvalidError("bad_rules", "A game from a position keeps that position's rules and seats.")
    options = changes.pop("rules", None)
    rules, seats = _arrange(old, options, changes.pop("seats", None))
    setup = replace(
        old, rules=rules, seats=seats, preset=old.preset if options is None else options.get("preset")
    )
    me = old.seat(actor.seat).id
    if setup.number_of(me) is None:
        raise _bad_seats("You cannot remove yourself. Leave the table instead.")
    if setup.number_of(setup.owner) is None:
        if old.number_of(old.owner) is not None:
            raise owners_seat()
        setup = replace(setup, owner=me)
    if setup.number_of(setup.host) is None:
        setup = replace(setup, host=me)
    if "starter" in changes:
        _checked_starter(changes["starter"], rules)
    elif (starter := old.settings.starter) is not None:
        chosen, stays = old.seats[starter], starter if starter < rules.players else None
        changes["starter"] = setup.number_of(chosen.id) if chosen else stays
    goal = vars(old.settings)
    if (options is not None and rules != old.rules) or any(
        changes.get(name, goal[name]) != goal[name] for name in _NAMED_WITH_THE_RULES
    ):
        changes.setdefault("rules_name", None)
    return setup_change(table, _checked_goal(setup.with_settings(**changes)))


def start(table: Table, actor: Actor, starter: int | None = None, seed: int | None = None) -> Checkpoint:
    """The host deals, once no seat is open."""
    require_host(table, actor)
    _require_lobby(table)
    setup = table.setup.with_status(actor.seat, ready=True)
    if None in setup.seats:
        raise _seats_open(setup)
    seed = new_seed() if seed is None else seed
    starter = setup.settings.starter if starter is None else _checked_starter(starter, setup.rules)
    if starter is None:
        starter = draw_starter(seed, setup.rules.players)
    return checkpoint(table, setup, (setup.match(starter), seed))


def reopen(table: Table, actor: Actor) -> Entry | None:
    """After a round, the host goes back to the lobby. The seats of those who left are opened."""
    require_host(table, actor)
    if table.phase == "playing":
        raise ConflictError("round_not_over", "This round is still being played.")
    if table.phase == "lobby":
        return None
    return checkpoint(table, _between_games(table.setup.with_status(actor.seat, left=False)))


def deal_to_those_seated(table: Table) -> Entry:
    """The next game at a lasting table, without those who sit out. With too few, it waits in the lobby."""
    setup = _between_games(table.setup)
    seated = [seat for seat in setup.seats if seat]
    if len(seated) < 2 or (setup.rules.teams and None in setup.seats):
        if not table.round:
            raise _seats_open(setup)
        return checkpoint(table, setup)
    setup, seed = _with_seats(setup, seated), new_seed()
    starter = draw_starter(seed, len(seated)) if setup.settings.starter is None else setup.settings.starter
    return checkpoint(table, setup, (setup.match(starter), seed))


def _cleaned(wishes: Mapping[str, Any]) -> dict[str, Any]:
    readers = {"title": read_title, "rules_name": read_rules_name}
    return {name: readers[name](value) if name in readers else value for name, value in wishes.items()}


def _between_games(setup: Setup) -> Setup:
    for number, seat in setup.people.items():
        fresh = replace(seat, stand_in=False, missed=False, resigned=False)
        setup = setup.with_seat(number, None if seat.left else fresh)
    return setup


def _with_room(setup: Setup) -> Setup:
    if None in setup.seats or len(setup.seats) == MAX_PLAYERS:
        return setup
    if setup.rules.teams:  # Partners stay opposite each other.
        half = len(setup.seats) // 2
        return _with_seats(setup, [*setup.seats[:half], None, *setup.seats[half:], None])
    return _with_seats(setup, [*setup.seats, None])


def _with_seats(old: Setup, wanted: Sequence[Seat | None]) -> Setup:
    rules, seats = _arrange(old, None, [{"id": seat.id} if seat else None for seat in wanted])
    setup = replace(old, rules=rules, seats=seats)
    starts = None if old.settings.starter is None else old.seats[old.settings.starter]
    return setup.with_settings(starter=setup.number_of(starts.id) if starts else None)


def _arrange(
    old: Setup, options: Mapping[str, Any] | None, wishes: Sequence[Mapping[str, Any] | None] | None
) -> tuple[Rules, tuple[Seat | None, ...]]:
    if wishes is None:
        rules = old.rules if options is None else _read_rules(options)
        return rules, _resized(old.seats, rules.players)
    seats = _reseated(old, wishes)
    if options is not None:
        rules = _read_rules({"players": len(seats), **options})
        if rules.players != len(seats):
            raise _bad_seats(f"The rules are for {rules.players} players, but there are {len(seats)} seats.")
        return rules, seats
    stock = old.rules.stock
    if not isinstance(stock, int):
        sizes = {seat.id: size for seat, size in zip(old.seats, stock, strict=True) if seat}
        stock = [sizes.get(seat.id if seat else "", max(stock)) for seat in seats]
    return _read_rules({**old.rules.to_dict(), "players": len(seats), "stock": stock}), seats


def _resized(old: Sequence[Seat | None], players: int) -> tuple[Seat | None, ...]:
    """Add open seats, or take away open ones and then bots, from the end."""
    seats = [*old, *[None] * (players - len(old))]
    while len(seats) > players:
        spare = [(seat is None, number) for number, seat in enumerate(seats) if seat is None or seat.bot]
        if not spare:
            raise ConflictError("seats_taken", f"More than {players} people sit here. Remove someone first.")
        del seats[max(spare)[1]]
    return tuple(seats)


def _reseated(old: Setup, wishes: Sequence[Mapping[str, Any] | None]) -> tuple[Seat | None, ...]:
    unplaced = {seat.id: seat for seat in old.seats if seat}
    seats: list[Seat | None] = []
    for wish in wishes:
        if wish is None:
            seats.append(None)
        elif wish.get("id") is None:
            seats.append(_new_bot(wish.get("bot"), wish.get("name")))
        elif seat := unplaced.pop(wish["id"], None):
            seats.append(_altered(seat, wish.get("name"), wish.get("bot")))
        else:
            raise _bad_seats("Each id must be that of someone at this table, and come only once.")
    # Whoever had a name first keeps it.
    kept = {(seat.id, seat.name) for seat in old.seats if seat}
    taken = [seat.name for seat in seats if seat and (seat.id, seat.name) in kept]
    for number, each in enumerate(seats):
        if each and (each.id, each.name) not in kept:
            taken.append(distinct(each.name, taken))
            seats[number] = replace(each, name=taken[-1])
    return tuple(seats)


def _names(seats: Iterable[Seat | None]) -> list[str]:
    return [seat.name for seat in seats if seat]


def _altered(seat: Seat, name: str | None, level: str | None) -> Seat:
    if level is not None:
        if seat.bot is None:
            raise _bad_seats("A person cannot be given a bot's level.")
        is_in_character = seat.name.rstrip(" 23456") == CHARACTERS[seat.bot]  # as in "Pip 2"
        if is_in_character and level != seat.bot:
            seat = replace(seat, name=_new_bot(level).name)
        seat = replace(seat, bot=_checked_level(level))
    return seat if name is None else replace(seat, name=read_name(name))


def _new_bot(level: str | None, name: str | None = None) -> Seat:
    level = _checked_level(level)
    return Seat(id=keys.new_id(), name=CHARACTERS[level] if name is None else read_name(name), bot=level)


def _checked_level(level: str | None) -> str:
    if level is None or level not in BOT_NAMES:
        raise _bad_seats(f"A bot's level is one of: {', '.join(BOT_NAMES)}.")
    return level


def _checked_starter(starter: int | None, rules: Rules) -> int | None:
    if starter is not None and not 0 <= starter < rules.players:
        raise _bad_seats(f"The starter must be a seat from 0 to {rules.players - 1}.")
    return starter


def _checked_goal(setup: Setup) -> Setup:
    try:
        setup.match(starter=0)
    except SkipBoError as error:
        raise invalid(error) from None
    return setup


def _read_rules(options: Mapping[str, Any]) -> Rules:
    try:
        return Rules.from_dict(options)
    except SkipBoError as error:
        raise invalid(error) from None


def _read_position(position: Mapping[str, Any]) -> Game:
    try:
        game = Game.from_position(position)
    except SkipBoError as error:
        raise invalid(error) from None
    if game.result:
        raise InvalidError("bad_position", "In the position, the round is already over.")
    return game


def _require_lobby(table: Table) -> None:
    if table.phase != "lobby":
        raise ConflictError("already_started", "The cards have already been dealt.")


def _seats_open(setup: Setup) -> ConflictError:
    message = "A seat is still open. Wait for someone to join, add a bot, or take the seat away."
    return ConflictError("seats_open", message, count=setup.seats.count(None))


def _bad_seats(message: str) -> InvalidError:
    return InvalidError("bad_seats", message)
