"""The people on a device, and a person's devices, as in docs/people-api.md."""

import secrets
import time

import sqlalchemy as sa
from typing_extensions import TypedDict

from skipbo._people.devices import Person, label
from skipbo._people.profiles import Changes, Profile
from skipbo._runtime.tables import Tables
from skipbo._store import devices, erasing, history, lineups, merging, people
from skipbo._store.devices import ListedDevice
from skipbo._tables.commands.text import read_name
from skipbo._tables.errors import ConflictError, MissingError
from skipbo._tables.model import keys
from skipbo._tables.model.keys import Caller

LINK_SECONDS = 15 * 60


class ListedPerson(TypedDict):
    id: str
    name: str | None


class Household(TypedDict):
    people: list[ListedPerson]
    current: str | None
    profile: Profile
    devices: list[ListedDevice]


class NewLink(TypedDict):
    secret: str
    lapses: float


class LinkOffer(TypedDict):
    person: ListedPerson
    same_as: ListedPerson | None
    from_here: bool


class People:
    def __init__(self, tables: Tables, caller: Caller) -> None:
        self._tables, self._gateway, self._caller = tables, tables.gateway, caller

    async def household(self, user_agent: str = "") -> Household:
        device, browser = self._caller.device, label(user_agent)
        if await self._gateway.read(devices.has_news, device, browser):
            await self._gateway.write(devices.note_visit, device, browser)

        def read(connection: sa.Connection) -> Household:
            held, current = people.device_of(connection, Caller(self._caller.key))
            return {
                "people": [_listed(person) for person in held],
                "current": current.id if current else None,
                "profile": people.profile(connection, current.id if current else None),
                "devices": devices.listed(connection, current.id if current else None, device),
            }

        return await self._gateway.read(read)

    async def switch(self, name: str | None) -> None:
        """To the person of that name, who may be new, or else to the one whom the caller speaks for."""
        await self._gateway.write(
            people.choose, self._caller, None if name is None else read_name(name), "seat"
        )

    async def update_profile(self, changes: Changes) -> Profile:
        if (name := changes.get("name")) is not None:
            changes = {**changes, "name": read_name(name)}
        if any(changes.values()):
            return await self._gateway.write(people.update_profile, self._caller, changes)
        return await self._gateway.read(lambda it: people.profile(it, people.current(it, self._caller)))

    async def new_link(self) -> NewLink:
        link: NewLink = {"secret": secrets.token_hex(20), "lapses": time.time() + LINK_SECONDS}

        def work(connection: sa.Connection) -> None:
            person = people.choose(connection, self._caller)
            devices.set_link(
                connection, self._caller.device, person, keys.digest(link["secret"]), link["lapses"]
            )

        await self._gateway.write(work)
        return link

    async def look_at_link(self, secret: str) -> LinkOffer:
        def read(connection: sa.Connection) -> LinkOffer:
            person, device = devices.linked(connection, keys.digest(secret))
            same = people.device_of(connection, self._caller).may_be(person)
            allowed = same and not merging.have_sat_together(connection, same.id, person.id)
            return {
                "person": _listed(person),
                "same_as": _listed(same) if same and allowed else None,
                "from_here": device == self._caller.device,
            }

        return await self._gateway.read(read)

    async def follow_link(self, secret: str, *, merge: bool = True, move: bool = False) -> None:
        def work(connection: sa.Connection) -> str:
            people.take_turns(connection)
            person, device = devices.linked(connection, keys.digest(secret))
            devices.set_link(connection, device, person.id, None)
            self._receive(connection, self._caller, person, merge=merge)
            people.make_current(connection, self._caller.device, person.id)
            if move and device != self._caller.device:
                devices.remove(connection, device, person.id)
            return person.id

        await self._tables.person_changed(await self._gateway.write(work))

    async def link_key(self, other_key: str) -> None:
        """Give the other key's device this person. Its own stays its current one, unless they become one."""

        def work(connection: sa.Connection) -> None:
            people.take_turns(connection)
            giver, receiver = self._caller, Caller(other_key)
            if people.current(connection, giver) is None:
                giver, receiver = receiver, giver
            person = people.choose(connection, giver)
            self._receive(connection, receiver, Person(person, people.profile(connection, person)["name"]))
            if people.current(connection, receiver) is None:
                people.make_current(connection, receiver.device, person)

        await self._gateway.write(work)

    async def make_one(self, first: str, second: str) -> None:
        """Two whom this device holds become one everywhere. Any others do in this person's history."""

        def work(connection: sa.Connection) -> None:
            own = people.choose(connection, self._caller)
            if {first, second} <= {person.id for person in people.device_of(connection, self._caller).people}:
                allowed = merging.merge(connection, first, second)
            else:
                allowed = _join_in_history(connection, own, first, second)
            if not allowed:
                raise ConflictError(
                    "sat_together", "Those two have sat at one table, so they are two people."
                )

        await self._gateway.write(work)

    async def remove_device(self, public_id: str) -> None:
        """With their last device a person is gone, since nobody could open or delete their games again."""

        def work(connection: sa.Connection) -> list[str]:
            people.take_turns(connection)
            person = people.current(connection, self._caller)
            found = {devices.public_id(each.device): each for each in devices.of_person(connection, person)}
            if person is None or public_id not in found:
                raise MissingError("no_such_device", "That is not one of this person's devices.")
            gone = [person]
            if found[public_id].shared_key and found[public_id].device != self._caller.device:
                # It stands for this very device too, with all who are on it.
                gone = [each.id for each in people.device_of(connection, self._caller).people]
            for each in gone:
                devices.remove(connection, found[public_id].device, each)
            if len(found) == 1:
                erasing.begin(connection, person)
            return gone

        for person in await self._gateway.write(work):
            await self._tables.person_changed(person)

    @staticmethod
    def _receive(connection: sa.Connection, receiver: Caller, person: Person, *, merge: bool = True) -> None:
        if merge and (same := people.device_of(connection, receiver).may_be(person)):
            merging.merge(connection, same.id, person.id)
        people.hold(connection, receiver.device, person.id)


def _join_in_history(connection: sa.Connection, own: str, first: str, second: str) -> bool:
    played = [lineup for lineup, _ in lineups.count(connection, own)]
    ids = {first, second, *(member.person for lineup in played for member in lineup)}
    identities = history.identities(connection, own, ids)
    met = [set(map(identities.in_seat, lineup)) for lineup in played]
    pair = {identities.of(first), identities.of(second)}
    if not pair <= set().union(*met) - {None}:
        raise MissingError("no_such_person", "That person is not in this history.")
    if len(pair) == 2 and any(pair <= each for each in met):
        return False
    people.add_same_people(connection, own, [(first, second)] if len(pair) == 2 else [])
    return True


def _listed(person: Person) -> ListedPerson:
    return {"id": person.id, "name": person.name}
