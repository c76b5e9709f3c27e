"""The shapes of requests. What the values mean is checked by the tables."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from skipbo._engine.layout import MAX_PLAYERS
from skipbo._engine.match import Scoring
from skipbo._server.site import PLAYER_KEY_LIMIT
from skipbo._tables.model.entries import Reaction

SeatNumber = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
SeatKey = Annotated[str, Field(pattern=rf"^[0-{MAX_PLAYERS - 1}]$")]
Player = Annotated[str, Field(min_length=1, max_length=PLAYER_KEY_LIMIT)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class Options(Body):
    target: Annotated[int, Field(ge=1, le=10_000)] | None = None
    rounds: int | None = None
    minutes: int | None = None
    scoring: Scoring = "winner"
    timer: Annotated[int, Field(ge=5, le=7 * 24 * 3600)] | None = None
    hints: bool | None = None
    starter: SeatNumber | None = None
    title: str | None = None


class Create(Options):
    name: str
    player: Player | None = None
    rules: dict[str, Any] = {}
    bots: dict[SeatKey, str] = {}
    position: dict[str, Any] | None = None
    deal: bool = False


class Join(Body):
    name: str
    player: Player | None = None
    guest: bool = False


class SeatWish(Body):
    id: str | None = None
    name: str | None = None
    bot: str | None = None


class Edit(Options):
    version: int | None = None
    rules: dict[str, Any] | None = None
    seats: Annotated[list[SeatWish | None], Field(min_length=2, max_length=MAX_PLAYERS)] | None = None


class Start(Body):
    starter: SeatNumber | None = None


class Play(Body):
    version: int
    move: str


class Undo(Body):
    version: int
    turn: bool = False


class Stop(Body):
    deal: int | None = None


class Resign(Body):
    deal: int | None = None


class Next(Body):
    deal: int | None = None
    now: bool = False


class Chat(Body):
    text: str | None = None
    reaction: Reaction | None = None
    key: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,40}$")] | None = None


class StandIn(Body):
    on: bool


class Claim(Body):
    player: Player


class Tokens(Body):
    tokens: Annotated[list[str], Field(max_length=4 * MAX_PLAYERS)] = []


class Rename(Body):
    name: str


class ClaimAnswer(Body):
    grant: bool


class Qr(Body):
    text: Annotated[str, Field(min_length=1, max_length=300)]


class Ping(Body):
    """A later message on a socket."""

    hidden: bool = False


class Hello(Ping):
    """The first message on a socket."""

    token: str | None = None
    more: Annotated[list[str], Field(max_length=MAX_PLAYERS)] = []
