"""A family does anything at random, and after each step every count and every door is checked."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

import pytest

from skipbo._tables.commands import lobby, play
from skipbo._tables.commands.lobby import NewTable
from skipbo._tables.model.keys import Caller
from tests.tables.family import opens, play_out
from tests.tables.past_rounds import exported, imported, people_of

DEVICES = ("tablet", "phone", "laptop", "spare")
STEPS = 45


@dataclass(eq=False)
class Person:
    name: str
    devices: set = field(default_factory=set)
    rounds: dict = field(default_factory=dict)  # by code: the seat


@dataclass
class Game:
    seats: list  # people, or None for one who has gone from it
    tokens: list  # each that was handed out, with its device and seat
    winners: tuple = ()


class Family:
    """The oracle is its people and games. Each step does the same to them and to the service."""

    def __init__(self, tables, rng):
        self.tables, self.rng = tables, rng
        self.people, self.games, self.exports, self.current = [], {}, [], {}
        self.names = (f"Name {number}" for number in count())

    def on(self, device):
        return [person for person in self.people if device in person.devices]

    async def pick(self):
        """Someone, on one of their devices, where they are now the one who is playing."""
        person = self.rng.choice(self.people)
        device = self.rng.choice(sorted(person.devices))
        await people_of(self.tables, device).switch(person.name)
        self.current[device] = person
        return person, device

    def have_met(self, one, other):
        seated = any({one, other} <= {*game.seats} for game in self.games.values())
        return seated or any(other.rounds.get(code, seat) != seat for code, seat in one.rounds.items())

    async def arrive(self):
        device, person = self.rng.choice(DEVICES), Person(next(self.names))
        await people_of(self.tables, device).switch(person.name)
        person.devices.add(device)
        self.people.append(person)
        self.current[device] = person

    async def sit_down(self):
        host, device = await self.pick()
        first = await self.tables.create(NewTable(name=host.name, rules={"stock": 1}), Caller(device))
        other = self.rng.choice(
            [Person(next(self.names), {device}), *(p for p in self.people if p is not host)]
        )
        self.people += [other] * (other not in self.people)
        theirs = self.rng.choice(sorted(other.devices))
        seating = await self.tables.seating(first["code"])
        second = await seating.join(other.name, Caller(theirs), guest=theirs == device)
        self.current[theirs] = host if theirs == device else other
        await self.tables.act(first["code"], first["token"], lobby.start, None, self.rng.getrandbits(64))
        self.games[first["code"]] = Game(
            [host, other], [(device, 0, first["token"]), (theirs, 1, second["token"])]
        )

    async def finish(self, only=None):
        for code, game in self.games.items():
            if not game.winners and (only is None or only in game.seats):
                tokens = [await self.token_for(code, game, seat) for seat in (0, 1)]
                await self.tables.act(code, tokens[0], play.say, "hello")
                game.winners = (await play_out(self.tables, code, tokens)).winners
                for seat, person in enumerate(game.seats):
                    person.rounds[code] = seat
                if only is None:
                    return

    async def token_for(self, code, game, seat):
        """From the start screen of any of that person's devices."""
        device = self.rng.choice(sorted(game.seats[seat].devices))
        listed = await self.tables.games(Caller(device, await self.id_of(game.seats[seat], device)))
        (token,) = [each["token"] for each in listed.games if each["code"] == code]
        game.tokens.append((device, seat, token))
        return token

    async def rename(self):
        person, device = await self.pick()
        person.name = next(self.names)
        await people_of(self.tables, device).update_profile({"name": person.name})

    async def link(self):
        person, old = await self.pick()
        new, merge, move = self.rng.choice(DEVICES), self.rng.random() < 0.7, self.rng.random() < 0.4
        secret = (await people_of(self.tables, old).new_link())["secret"]
        await people_of(self.tables, new).follow_link(secret, merge=merge, move=move)
        other = self.current.get(new)
        if merge and new not in person.devices and other and not self.have_met(person, other):
            person.devices |= other.devices
            person.rounds |= other.rounds
            self.replace(other, person)
        person.devices.add(new)
        self.current[new] = person
        if move and new != old:
            person.devices.remove(old)
            del self.current[old]

    def replace(self, person, by):
        self.people.remove(person)
        self.current = {device: by if each is person else each for device, each in self.current.items()}
        for game in self.games.values():
            game.seats = [by if each is person else each for each in game.seats]
        self.exports = [(by if each is person else each, *rest) for each, *rest in self.exports]

    async def remove(self):
        person, device = await self.pick()
        listed = (await people_of(self.tables, device).household())["devices"]
        here = len(listed) == 1 or self.rng.random() < 0.5
        if len(listed) == 1:
            await self.finish(person)  # or a bot would, at a moment that no oracle knows
        if here or len(listed) == 2:
            await people_of(self.tables, device).remove_device(
                next(e["id"] for e in listed if e["here"] == here)
            )
            person.devices.remove(gone := device if here else min(person.devices - {device}))
            if self.current.get(gone) is person:
                del self.current[gone]
            if not person.devices:
                self.replace(person, None)

    async def export(self):
        person, device = await self.pick()
        self.exports.append((person, dict(person.rounds), await exported(self.tables, device)))

    async def bring_in(self):
        """Their own export, or one on a new device, which may be linked later."""
        if self.exports:
            owner, rounds, games = self.rng.choice(self.exports)
            if owner is None or self.rng.random() < 0.5:
                await self.arrive()
                owner = self.people[-1]
            device = min(owner.devices)
            await people_of(self.tables, device).switch(owner.name)
            self.current[device] = owner
            await imported(self.tables, device, games)
            owner.rounds = rounds | owner.rounds

    async def delete(self):
        person, device = await self.pick()
        await people_of(self.tables, device).delete()
        person.rounds = {}
        for game in self.games.values():
            game.seats = [None if each is person and game.winners else each for each in game.seats]

    async def id_of(self, person, device):
        household = await people_of(self.tables, device).household()
        return next(each["id"] for each in household["people"] if each["name"] == person.name)

    async def check(self):
        for device in DEVICES:
            household = await people_of(self.tables, device).household()
            names = {each["id"]: each["name"] for each in household["people"]}
            assert sorted(names.values()) == sorted(person.name for person in self.on(device))
            assert names.get(household["current"]) == getattr(self.current.get(device), "name", None)
        await asyncio.gather(*map(self.check_counts, self.people))
        for code, game in self.games.items():
            for device, seat, token in {*game.tokens}:
                assert await opens(self.tables, code, token) == (game.seats[seat] in self.on(device))

    async def check_counts(self, person):
        device = min(person.devices)
        caller = Caller(device, await self.id_of(person, device))
        found = await people_of(self.tables, *caller).overview()
        won = sum(seat in self.games[code].winners for code, seat in person.rounds.items())
        assert (found["rounds"], found["won"], len(found["games"])) == (
            len(person.rounds),
            won,
            len(person.rounds),
        )
        under_way = {code for code, game in self.games.items() if person in game.seats and not game.winners}
        assert under_way == {game["code"] for game in (await self.tables.games(caller)).games}
        if not self.exports:  # An import still names people who have since gone.
            met = Counter(self.games[code].seats[1 - seat] for code, seat in person.rounds.items())
            assert [row["rounds"] for row in found["head_to_head"]] == sorted(
                (met[p] for p in met if p), reverse=True
            )


@pytest.mark.anyio
@pytest.mark.parametrize("seed", range(4))
async def test_every_count_and_every_door_is_right_after_every_step(tables, store, seed):
    family = Family(tables, random.Random(f"{seed} {store.shared}"))
    early = [
        family.arrive,
        family.rename,
        family.remove,
        family.delete,
        *[family.link, family.sit_down, family.finish] * 3,
    ]
    for number in range(STEPS):
        steps = early if number < STEPS // 2 else [*early, *[family.export, family.bring_in] * 2]
        await (family.rng.choice(steps) if family.people else family.arrive)()
        await family.check()
