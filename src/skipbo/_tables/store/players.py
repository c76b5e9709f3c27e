"""Which player keys are one person, and what that person's devices share. A `player` is a key's digest."""

import json

import sqlalchemy as sa
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from skipbo._tables.store import lineups
from skipbo._tables.store.schema import merged_players, profiles, round_seats

PUZZLE_DAYS = 730


class Profile(TypedDict):
    name: str | None
    setup: str | None
    puzzles: dict[str, list[str]]


_PROFILE = TypeAdapter(Profile)


def heir_of(connection: sa.Connection, player: str) -> str:
    """The one key, of all those linked to this one, under which their rounds are stored."""
    heir = connection.scalar(sa.select(merged_players.c.heir).where(merged_players.c.player == player))
    return heir or player


def linked_keys(connection: sa.Connection, player: str) -> set[str]:
    heir = heir_of(connection, player)
    merged = sa.select(merged_players.c.player).where(merged_players.c.heir == heir)
    return {heir, *connection.scalars(merged)}


def link(connection: sa.Connection, player: str, heir: str) -> None:
    """Make one person of these two keys and of all that are linked to either."""
    _take_turns(connection)
    player, heir = heir_of(connection, player), heir_of(connection, heir)
    if player == heir:
        return
    _save(connection, heir, _updated(profile(connection, player), profile(connection, heir)))
    connection.execute(profiles.delete().where(profiles.c.player == player))
    lineups.replace_player(connection, player, heir)
    connection.execute(round_seats.update().where(round_seats.c.player == player), {"player": heir})
    connection.execute(merged_players.update().where(merged_players.c.heir == player), {"heir": heir})
    connection.execute(merged_players.insert(), {"player": player, "heir": heir})


def profile(connection: sa.Connection, player: str) -> Profile:
    text = connection.scalar(sa.select(profiles.c.data).filter_by(player=heir_of(connection, player)))
    try:
        return _PROFILE.validate_json(text or "")
    except ValueError:  # There is none, or it is damaged, and the devices send theirs again.
        return {"name": None, "setup": None, "puzzles": {}}


def update_profile(connection: sa.Connection, player: str, changes: Profile) -> Profile:
    _take_turns(connection)
    updated = _updated(profile(connection, player), changes)
    _save(connection, heir_of(connection, player), updated)
    return updated


def _updated(old: Profile, new: Profile) -> Profile:
    """Puzzle marks only add up, so devices can send theirs in any order."""
    days = sorted({*old["puzzles"], *new["puzzles"]})[-PUZZLE_DAYS:]
    return {
        "name": new["name"] or old["name"],
        "setup": new["setup"] or old["setup"],
        "puzzles": {
            day: sorted({*old["puzzles"].get(day, ()), *new["puzzles"].get(day, ())}) for day in days
        },
    }


def _save(connection: sa.Connection, player: str, data: Profile) -> None:
    connection.execute(profiles.delete().where(profiles.c.player == player))
    if any(data.values()):
        connection.execute(profiles.insert(), {"player": player, "data": json.dumps(data)})


def _take_turns(connection: sa.Connection) -> None:
    """Two processes that linked the same keys in opposite directions would each make the other the heir."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("LOCK TABLE profiles IN EXCLUSIVE MODE")
