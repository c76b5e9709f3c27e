"""Games kept on this computer, played by the same table service that the server uses."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from skipbo._app.coaching import Coaching
from skipbo._bots.levels import BOT_NAMES
from skipbo._bots.runner import Bots
from skipbo._runtime.tables import Tables
from skipbo._store.database import Store
from skipbo._tables.commands import lobby, play
from skipbo._tables.model.keys import Caller
from skipbo._tables.model.state import Credentials, Log, State, UnfinishedGame, log_of
from skipbo._terminal.plan import Plan
from skipbo._terminal.session import Session

# No secret: whoever can open the store owns its games. So there is no key to lose them with.
_PLAYER = Caller("terminal")
_COMMANDS: dict[str, Callable[..., Any]] = {
    "start": lobby.start,
    "moves": lambda table, actor, version, move: play.move(table, actor, version, move),
    "undo": play.undo,
    "stop": play.stop,
    "next": play.ready,
    "chat": play.say,
}


class LocalSession(Session):
    remote = False
    farewell = "Your game is saved. Go on with: skipbo play --resume"

    def __init__(self, tables: Tables, seats_held: Sequence[Credentials]) -> None:
        self._tables, self._coaching = tables, Coaching(tables)
        self._code = seats_held[0]["code"]
        self.tokens = {held["id"]: held["token"] for held in seats_held}

    async def states(self) -> AsyncGenerator[State | None]:
        while True:  # A subscription ends when its reader falls far behind.
            async with self._tables.follow(self._code, list(self.tokens.values())) as states:
                async for state in states:
                    yield state

    async def log(self) -> Log:
        return log_of(await self._tables.table(self._code))

    async def record(self, deal: int) -> Mapping[str, Any]:
        return await self._tables.record(self._code, deal)

    async def send(self, token: str | None, action: str, **body: Any) -> Any:
        if action == "hint":
            return await self._coaching.hint(self._code, token)
        return await self._tables.act(self._code, token, _COMMANDS[action], **body)


class LocalGames:
    def __init__(self, tables: Tables, folder: Path) -> None:
        self._tables = tables
        self._folder = folder

    @property
    def usual_plan(self) -> Plan:
        return Plan.last_used(self._folder)

    async def saved(self) -> list[UnfinishedGame]:
        """Newest first."""
        return [game for game in (await self._tables.games(_PLAYER)).games if game["phase"] != "lobby"]

    async def resume(self, game: UnfinishedGame) -> Session:
        seating = await self._tables.seating(game["code"])
        return LocalSession(self._tables, (await seating.held(_PLAYER))["seats"])

    async def deal(self, plan: Plan) -> Session:
        tables, rules = self._tables, plan.rules.to_dict()
        first, *guests = plan.people
        hints = plan.hints or None
        new = lobby.NewTable(name=first, rules=rules, hints=hints, **plan.goal._asdict())
        host = await tables.create(new, _PLAYER)
        seating = await tables.seating(host["code"])
        seats_held = [host, *[await seating.join(name, _PLAYER, guest=True) for name in guests]]
        ids = (held["id"] for held in seats_held)
        seats = [{"bot": player} if player in BOT_NAMES else {"id": next(ids)} for player in plan.players]
        await tables.act(host["code"], host["token"], lobby.edit, {"rules": rules, "seats": seats})
        await tables.act(host["code"], host["token"], lobby.start, plan.starter, plan.seed)
        plan.remember(self._folder)
        return LocalSession(tables, seats_held)


@asynccontextmanager
async def local_games(folder: Path) -> AsyncIterator[LocalGames]:
    async with Tables(Store.in_folder(folder), Bots()) as tables:
        yield LocalGames(tables, folder)
