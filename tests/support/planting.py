"""Tables at a chosen seed, position or move, made by the real commands and written straight to a store."""

import itertools
import time
from dataclasses import dataclass, replace

from skipbo._bots.levels import make_bot
from skipbo._runtime.seating import given_name
from skipbo._store import log, occupants
from skipbo._tables.commands import lobby, play
from skipbo._tables.commands.actor import Actor
from skipbo._tables.commands.lobby import NewTable
from skipbo._tables.model.keys import Caller
from skipbo._tables.model.table import Table

# Shaped like codes, but with a character that the server never uses, so that none can be taken.
_codes = (f"0{number:05}" for number in itertools.count())


class Draft:
    """A table and its log, in memory. `names` take the seats without bots, in order.

    With `position`, any number of people may sit, unlike over HTTP. `players` are their player keys, and
    one that comes again is a guest's.
    """

    def __init__(
        self,
        names=("Ann", "Ben"),
        *,
        bots=None,
        rules=None,
        position=None,
        origin=None,
        players=(),
        at=None,
        **settings,
    ):
        bots = {int(seat): level for seat, level in (bots or {}).items()}
        rules = (
            position["rules"] if position else {"players": max(2, len(names) + len(bots)), **(rules or {})}
        )
        player_keys = [*players, *[None] * len(names)]
        self.at = at
        self.code = next(_codes)
        self._arrivals = {}  # by the place of the entry that seats them
        creator, token = self._newcomer(1, names[0], player_keys[0])
        first = lobby.create(NewTable(name=names[0], rules=rules, bots=bots, **settings), creator)
        if position:
            first = replace(first, setup=replace(first.setup, position=position, origin=origin))
        self.table = Table.restored(self.code, 1, at or time.time(), first)
        self.changes = [log.Change(first, self.table)]
        self.tokens = {self.table.setup.seat_of(creator.occupant): token}
        for number, (name, key) in enumerate(zip(names[1:], player_keys[1:], strict=False), 1):
            self.join(name, key, guest=key is not None and key in player_keys[:number])

    def _newcomer(self, seq, name, key, guest=False):
        caller = key and Caller(key)
        sitter = occupants.new_sitter(caller)
        self._arrivals[seq] = sitter, caller, name, "guest" if guest else "own"
        return lobby.newcomer(name, sitter.occupant), sitter.token

    def join(self, name, key=None, *, guest=False):
        """For someone who has no seat here."""
        seat, token = self._newcomer(self.table.seq + 1, name, key, guest)
        self.append(lobby.join(self.table, seat))
        self.tokens[self.table.setup.seat_of(seat.occupant)] = token
        return self

    def append(self, entry):
        if entry:
            self.changes.append(log.Change.of(self.table, entry, self.at or time.time()))
            self.table = self.changes[-1].table
        return self

    def do(self, seat, command, *args, present=(), stalling=False, **kwargs):
        ids = frozenset(self.table.setup.seat(number).id for number in present)
        return self.append(
            command(self.table, Actor(seat, ids, recent=ids, stalling=stalling), *args, **kwargs)
        )

    def deal(self, seed=7, starter=0):
        return self.do(self.table.setup.number_of(self.table.setup.host), lobby.start, starter, seed)

    def play(self, *moves):
        for move in moves:
            self.do(self.table.turn, play.move, self.table.version, str(move))
        return self

    def play_out(self, most=10_000):
        """Play every seat as `casual` would, to the end of the round or for so many moves."""
        for _ in range(most):
            if self.table.turn is not None:
                self.play(make_bot("casual").choose(self.table.round.game.view(self.table.turn)))
            else:
                break
        return self

    def save(self, store):
        with store.writing() as connection:
            self.write(connection)
        self.changes = []
        return self

    def write(self, connection):
        for arrival, run in itertools.groupby(
            self.changes, lambda change: self._arrivals.get(change.table.seq)
        ):
            changes = list(run)
            if arrival:
                sitter, caller, name, naming = arrival
                occupants.add(
                    connection, self.code, sitter, caller, given_name(changes[0].table, name), naming
                )
            log.append(connection, changes)


@dataclass
class Planted:
    code: str
    tokens: dict[int, str]
    site: str

    def link(self, seat=None):
        """The invitation, or the link that opens a seat."""
        return f"{self.site}/t/{self.code}" + ("" if seat is None else f"#{self.tokens[seat]}")
