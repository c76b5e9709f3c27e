"""People, the devices that hold them, and seats' occupants and tokens, in place of player keys.

A person's id is the pseudonym that exports gave them. `upgrade.py` derives the lineups, the matches and the
lists of games, and the server clears up after deletions that an earlier release left half done.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)
_PLACEHOLDERS = ("You", "Du", "Tú", "Toi", "Jij")
_ERASED = "erased"
Json = dict[str, Any]


class Sighting(NamedTuple):
    key: str
    name: str
    guest: bool
    at: float
    imported: bool = False


class People:
    """A family is a set of linked keys. Within it a person has a tag: a name, or "" for the keys' owner."""

    def __init__(self, heirs: dict[str, str]) -> None:
        self.heirs = heirs
        self.sightings: list[Sighting] = []
        self._others: set[tuple[str, str]] = set()
        self._owners: set[tuple[str, str]] = set()
        self._tag_of_key: dict[str, str] = {}
        self.owner_is: dict[str, str] = {}

    def family(self, key: str) -> str:
        return self.heirs.get(key, key)

    def learn(self, together: Sequence[Sighting]) -> None:
        """Those who sat at one table are different people, however their keys were linked afterwards."""
        self.sightings += together
        owners: dict[str, Sighting] = {}
        for seat in sorted(together, key=lambda seat: seat.key in self.heirs):
            family, tag = self.family(seat.key), seat.name.casefold()
            if not seat.guest:
                owner = owners.setdefault(family, seat)
                if owner is seat:
                    continue
                if seat.key != owner.key:
                    tag = seat.key if tag == owner.name.casefold() else tag
                    self._tag_of_key.setdefault(seat.key, tag)
                    if tag != seat.key:
                        self._owners.add((family, owner.name.casefold()))
            self._others.add((family, tag))

    def settle(self) -> None:
        """An owner who only ever went by guests' names is the first of those guests."""
        self.sightings.sort(key=lambda seat: (not seat.imported, seat.at))
        tags = defaultdict(list)
        for seat in self.sightings:
            if not (
                seat.guest or seat.imported or seat.key in self._tag_of_key or seat.name in _PLACEHOLDERS
            ):
                tags[self.family(seat.key)].append(self._tag(seat))
        self.owner_is = {family: each[0] for family, each in tags.items() if all(each)}

    def id_of(self, seat: Sighting) -> str:
        family = self.family(seat.key)
        return _pseudonym(family, self._tag(seat) or self.owner_is.get(family, ""))

    def owner_of(self, key: str) -> str:
        return self.id_of(Sighting(key, "", False, 0))

    def _tag(self, seat: Sighting) -> str:
        named = self.family(seat.key), seat.name.casefold()
        if seat.guest or named in self._others:
            return named[1]
        return "" if named in self._owners else self._tag_of_key.get(seat.key, "")


class Stored:
    """One table, as the earlier release left it."""

    def __init__(self, code: str, phase: str, people: People) -> None:
        self.code, self.phase = code, phase
        self.seats: dict[str, Json] = {}  # as each occupant last was
        self.setups: list[Json] = []  # the first and the last
        self.is_match = False
        # Linking overwrote the keys in `round_seats`, but not in the log.
        sat: dict[tuple[int, int], list[Json]] = defaultdict(list)
        deal, self.imported = 0, False
        for row, data in _named_entries(code):
            if "seats" in (setup := data.get("setup", data)):
                deal, self.setups = data.get("deal", deal), [[*self.setups, setup][0], setup]
                self.is_match |= bool(setup.get("target") or setup.get("rounds"))
                self.imported |= row.seq == 1 and not any(map(_occupant, setup["seats"]))
                for number, seat in enumerate(setup["seats"]):
                    sat[deal, number] += [seat] if seat else []
                    if _occupant(seat):
                        self.seats[_occupant(seat)] = {**seat, "at": _time(row.at)}
        self.seated = [
            each for setup in self.setups[-1:] for seat in setup["seats"] if (each := _occupant(seat))
        ]
        self.rows = _run(
            "SELECT deal, seat, name, bot, CAST(player AS TEXT) AS player, guest, rounds.finished "
            "FROM round_seats JOIN rounds USING (code, deal) WHERE code = :code ORDER BY deal, seat",
            code=code,
        )
        self.rounds: dict[int, dict[int, Sighting]] = defaultdict(dict)
        self.keyless: dict[tuple[int, int], str] = {}  # occupants, by deal and seat
        for row in self.rows:
            seats = sat[row.deal, row.seat]
            if row.player and ":" not in row.player:
                keys = [each["player"] for each in seats if people.family(each["player"]) == row.player]
                at = _time(row.finished)
                seat = Sighting([*keys, row.player][0], str(row.name), bool(row.guest), at, self.imported)
                self.rounds[row.deal][row.seat] = seat
            elif seats and not seats[0]["player"]:
                self.keyless[row.deal, row.seat] = _occupant(seats[0])
        self.deleted = {row.player[8:] for row in self.rows if (row.player or "").startswith("deleted:")}
        self.has_nameless = any(row.player is None and row.name == "?" for row in self.rows)

    def sighting(self, occupant: str) -> Sighting | None:
        """A seat that was given to a new token is no longer its old key's."""
        seat = self.seats[occupant]
        if not (seat["player"] and seat["salt"]) or (self.has_deleted(occupant) and not self.plays(occupant)):
            return None
        return Sighting(seat["player"], seat["name"], seat["guest"], seat["at"])

    def has_deleted(self, occupant: str) -> bool:
        seat = self.seats[occupant]
        return seat["player"] in self.deleted or (self.has_nameless and seat["name"] == "?")

    def plays(self, occupant: str) -> bool:
        return occupant in self.seated and self.phase != "over" and not self.seats[occupant]["left"]


def upgrade() -> None:
    people = People({row.player: row.heir for row in _run("SELECT player, heir FROM merged_players")})
    tables = [Stored(code, phase, people) for code, phase in _run("SELECT code, phase FROM tables")]
    for table in tables:
        for together in (
            *(seats.values() for seats in table.rounds.values()),
            map(table.sighting, table.seated),
        ):
            people.learn([seat for seat in together if seat])
    copies: dict[tuple[str, float], dict[int, Sighting]] = defaultdict(dict)  # An import keeps its time.
    for table in tables:
        for number, seat in (each for seats in table.rounds.values() for each in seats.items()):
            copies[people.family(seat.key), seat.at].setdefault(number, seat)
    for seats in copies.values():
        if any(seat.imported for seat in seats.values()):
            people.learn([*seats.values()])
    people.settle()
    _change_schema()
    for table in tables:
        _move_rounds(table, people, _add_occupants(table, people))
        _rewrite_log(table, people)
    _add_people(people, any(table.deleted or table.has_nameless for table in tables))
    # They do not say who resigned, and are made again when they are asked for.
    resigned = """SELECT code, deal FROM rounds WHERE record LIKE '%"resigned"%'"""
    _run(f"DELETE FROM reviews WHERE (code, deal) IN ({resigned})")
    for name in ("table_players", "merged_players", "profiles"):
        op.drop_table(name)


def _change_schema() -> None:
    def flag(name: str, **options: Any) -> sa.Column[bool]:
        return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false(), **options)

    def text(name: str) -> sa.Column[str]:
        return sa.Column(name, sa.Text, nullable=False, server_default="")

    op.create_table(
        "people",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text),
        *map(text, ("profile", "same")),
        sa.Column("became", sa.Text, index=True),
        flag("erased", index=True),
    )
    op.create_table(
        "holds",
        sa.Column("device", sa.Text, primary_key=True),
        sa.Column("person", sa.Text, sa.ForeignKey("people.id"), primary_key=True, index=True),
        flag("chosen"),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("seen", sa.Double, nullable=False, server_default="0"),
        text("label"),
        flag("shared_key"),
        sa.Column("link", sa.Text, index=True),
        sa.Column("link_lapses", sa.Double),
    )
    table_code = sa.ForeignKey("tables.code", ondelete="CASCADE", deferrable=True, initially="DEFERRED")
    op.create_table(
        "occupants",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, table_code, nullable=False, index=True),
        *(sa.Column(name, sa.Text) for name in ("person", "device")),
        sa.Column("seated", sa.Boolean),
        flag("erasing", index=True),
        *(sa.Column(name, sa.Text) for name in ("listed", "summary")),
        sa.Index("ix_occupants_person", "person", "listed"),
    )
    op.create_table(
        "tokens",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column(
            "occupant", sa.Text, sa.ForeignKey("occupants.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("device", sa.Text),
    )
    for name, kind in (("match_id", sa.Text), ("match_round", sa.Integer), ("match_result", sa.Text)):
        op.add_column("rounds", sa.Column(name, kind))
    op.drop_index("ix_round_seats_history")
    op.drop_index("ix_round_seats_lineup")
    with op.batch_alter_table("round_seats") as batch:
        batch.alter_column("player", new_column_name="person")
        batch.drop_column("guest")
        batch.add_column(sa.Column("occupant", sa.Text))
        batch.add_column(flag("imported"))
        batch.add_column(sa.Column("round_id", sa.Text))
    op.create_index("ix_round_seats_history", "round_seats", ["person", "finished", "code", "deal"])
    op.create_index("ix_round_seats_lineup", "round_seats", ["person", "lineup", "finished"])
    op.create_index("ix_round_seats_round", "round_seats", ["person", "round_id"])


def _add_occupants(table: Stored, people: People) -> set[str | None]:
    """Returns their people."""
    kept_for = dict(_run("SELECT player, kept_for FROM table_players WHERE code = :code", code=table.code))
    rows: dict[str, Json] = {}
    for occupant, seat in table.seats.items():
        sighting, is_seated = table.sighting(occupant), occupant in table.seated
        person = sighting and people.id_of(sighting)
        if sighting and not is_seated:
            people.sightings.append(sighting._replace(at=0))
        listed = kept_for.get(seat["player"]) if sighting and (is_seated or not seat["guest"]) else None
        rows[occupant] = {
            "person": person or (_ERASED if table.has_deleted(occupant) else None),
            "device": sighting and sighting.key,
            "seated": is_seated,
            "erasing": bool(sighting) and table.has_deleted(occupant),
            "listed": "playing" if table.plays(occupant) else listed,
            "token": is_seated and seat["token"],
        }
        if is_seated and (claim := seat.get("claim")):
            people.sightings.append(claimant := Sighting(claim["player"], "", False, 0))
            waiting = {"person": people.id_of(claimant), "device": claimant.key, "seated": None}
            rows[claim["salt"]] = {**waiting, "erasing": False, "listed": None, "token": claim["token"]}
    for occupant, row in rows.items():
        token = row.pop("token")
        _insert("occupants", id=occupant, code=table.code, **row)
        if token:
            _insert("tokens", digest=token, occupant=occupant, device=row["device"])
    return {row["person"] for row in rows.values()}


def _move_rounds(table: Stored, people: People, with_occupant: set[str | None]) -> None:
    changes, owners = [], set()
    for row in table.rows:
        seat, (mark, _, rest) = table.rounds[row.deal].get(row.seat), (row.player or "").partition(":")
        person = people.id_of(seat) if seat else {"deleted": _ERASED, "imported": rest or None}.get(mark)
        if seat or mark == "deleted":
            owners.add(person)
        place = {"deal": row.deal, "seat": row.seat, "occupant": table.keyless.get((row.deal, row.seat))}
        changes.append({"person": person, "lineup": "" if seat else None, **place})
    if changes:
        op.get_bind().execute(
            sa.text(
                "UPDATE round_seats SET person = :person, occupant = :occupant, lineup = :lineup, "
                "imported = :imported WHERE code = :code AND deal = :deal AND seat = :seat"
            ),
            [{**change, "code": table.code, "imported": table.imported} for change in changes],
        )
    for person in owners - with_occupant:  # Deleting a history finds its tables by these.
        _insert(
            "occupants", id=_pseudonym(table.code, str(person)), code=table.code, person=person, seated=False
        )
    if table.is_match:
        _run("UPDATE rounds SET match_id = '' WHERE code = :code", code=table.code)


def _rewrite_log(table: Stored, people: People) -> None:
    def person_of(occupant: str) -> str:
        return people.id_of(sighting) if (sighting := table.sighting(occupant)) else occupant

    first = [
        seat for setup in table.setups[:1] for seat in setup["seats"] if seat and seat["id"] == setup["owner"]
    ]
    opener = _occupant(first[0]) if first else ""
    spoke_as: dict[tuple[int, str], str] = {}  # A line of chat has only a seat's number and a name.
    said_by: dict[int, str] = {}
    names: dict[str, str] = {}
    for row, data in _named_entries(table.code):
        with suppress(*_DAMAGE):
            if data.get("previous"):
                data["previous"] |= {"resigned": [], "names": names}
            if "seats" in (setup := data.get("setup", data)):
                names = {seat["id"]: seat["name"] for seat in setup["seats"] if seat}
                for number, seat in enumerate(setup["seats"]):
                    if occupant := _occupant(seat):
                        spoke_as[number, seat["name"]] = seat["occupant"] = occupant
                        seat["claim"] = seat.get("claim") and seat["claim"]["salt"]
                        opener = occupant if opener and person_of(occupant) == person_of(opener) else opener
                    for key in ("token", "player", "salt", "guest") if seat else ():
                        del seat[key]
                setup["opener"] = opener or None
            for line in [data] if row.kind == "chat" else data.get("chat", ()):
                speaker = spoke_as.get((line["seat"], line["name"]), "")
                line["by"] = said_by.setdefault(line.get("id", row.seq), speaker)
                if table.has_nameless and line["name"] == "?" and line["text"]:
                    line["text"] = "…"
            query = "UPDATE entries SET data = :data WHERE code = :code AND seq = :seq"
            _run(query, data=json.dumps(data, separators=(",", ":")), code=table.code, seq=row.seq)


def _add_people(people: People, any_erased: bool) -> None:
    profiles = {row.player: _profile(row.data) for row in _run("SELECT player, data FROM profiles")}
    shared = {*people.heirs, *people.heirs.values(), *profiles}
    playing = {key: people.owner_of(key) for key in shared}
    names: dict[str, str | None] = dict.fromkeys(playing.values())
    families: dict[str, dict[str, float]] = defaultdict(dict)  # each person, and since when
    for key, person in playing.items():
        families[people.family(key)][person] = 0
    for seat in sorted(people.sightings, key=lambda seat: (not seat.imported, seat.at)):
        person, family = people.id_of(seat), families[people.family(seat.key)]
        family[person] = family.get(person) or seat.at
        names[person] = _name(seat.name) or names.get(person)
        playing[seat.key] = playing.get(seat.key, "") if seat.guest else person
    kept = {people.owner_of(key): profile for key, profile in profiles.items()}
    for person, name in names.items():
        profile = kept.get(person)
        name = name or _name(profile["name"] or "" if profile else "")
        _insert(
            "people", id=person, name=name, profile=json.dumps({**profile, "name": None}) if profile else ""
        )
    for key in people.owner_is:
        _insert("people", id=_pseudonym(key, ""), became=people.owner_of(key))
    if any_erased:
        _insert("people", id=_ERASED, erased=True)
    for key, current in playing.items():
        for person, since in families[people.family(key)].items():
            _insert(
                "holds",
                device=key,
                person=person,
                since=since,
                chosen=person == current,
                shared_key=key in shared,
            )


def _profile(text: str) -> Json:
    profile: Json = {"name": None, "setup": None, "lesson": None, "rules": {}, "puzzles": {}}
    with suppress(*_DAMAGE):
        data = json.loads(text)
        profile |= {"name": str(data["name"] or ""), "setup": data["setup"]}
        for day, marks in data["puzzles"].items():
            with suppress(ValueError):
                profile["puzzles"][date.fromisoformat(day).isoformat()] = marks
    return profile


def _name(text: str) -> str | None:
    name = " ".join(text.replace("\ufffd", "?").split())[:40]
    return None if name in ("", "?", *_PLACEHOLDERS) or any(each < " " for each in name) else name


def _occupant(seat: Json | None) -> str:
    """With its salt for an id, a player key still yields the same token."""
    return (seat["salt"] or _pseudonym(seat["token"], "")) if seat and seat.get("token") else ""


def _pseudonym(key: str, tag: str) -> str:
    return hashlib.sha256(f"person/{key}/{tag}".encode(errors="surrogatepass")).hexdigest()[:16]


def _named_entries(code: str) -> Iterator[tuple[Any, Json]]:
    query = "SELECT seq, kind, at, data FROM entries WHERE code = :code AND kind IN "
    for row in _run(query + "('checkpoint', 'setup', 'marks', 'chat') ORDER BY seq", code=code):
        try:
            data = dict(json.loads(row.data))
            if row.kind != "chat":
                _check(data.get("setup", data))
        except _DAMAGE:
            continue
        yield row, data


def _check(setup: Json) -> None:
    """A damaged entry stays as it is, for `skipbo check` to find."""
    texts = [setup["owner"] or ""]
    for seat in filter(None, setup["seats"]):
        keys = [
            each[key] or ""
            for each in (seat, seat.get("claim") or seat)
            for key in ("token", "player", "salt")
        ]
        texts += [seat["id"], seat["name"], *keys, str(seat["guest"]), str(seat["left"])]
    "".join(texts).encode()


def _time(value: object) -> float:
    return value if isinstance(value, float) else 0


def _insert(table: str, **row: object) -> None:
    _run(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join(f':{name}' for name in row)})", **row)


def _run(statement: str, **values: object) -> Sequence[Any]:
    result = op.get_bind().execute(sa.text(statement), values)
    return result.all() if result.returns_rows else []
