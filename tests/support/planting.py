"""Tables at a chosen seed, position or move, made by the real commands and written straight to a store."""

import itertools
import time
from dataclasses import dataclass, replace

from skipbo._bots.levels import make_bot
from skipbo._tables.commands import lobby, play
from skipbo._tables.commands.actor import Actor
from skipbo._tables.commands.lobby import NewTable
from skipbo._tables.model.table import Table
from skipbo._tables.store import log

# Shaped like codes, but with a character that the server never uses, so that none can be taken.
_codes = (f"0{number:05}" for number in itertools.count())


class Draft:
    """A table and its log, in memory. `names` take the seats without bots, in order.

    With `position`, any number of people may sit, unlike over HTTP. `players` are their player keys.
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
        people = [lobby.newcomer(name, key) for name, key in zip(names, player_keys, strict=False)]
        self.at = at
        self.code = next(_codes)
        first = lobby.create(
            self.code, NewTable(name=names[0], rules=rules, bots=bots, **settings), people[0].seat
        )
        if position:
            first = replace(first, setup=replace(first.setup, position=position, origin=origin))
        self.table = Table.restored(self.code, 1, at or time.time(), first)
        self.changes = [log.Change(first, self.table)]
        for person in people[1:]:
            self.append(lobby.join(self.table, person.seat))
        self.tokens = {self.table.setup.number_of(person.seat.id): person.token for person in people}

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
            log.append(connection, self.changes)
        self.changes = []
        return self


@dataclass
class Planted:
    code: str
    tokens: dict[int, str]
    site: str

    def link(self, seat=None):
        """The invitation, or the link that opens a seat."""
        return f"{self.site}/t/{self.code}" + ("" if seat is None else f"#{self.tokens[seat]}")
