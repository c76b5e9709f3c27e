"""Games kept on this computer, played by the same table service that the server uses."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from skipbo._bots.levels import BOT_NAMES
from skipbo._tables import lobby, play
from skipbo._tables.service import Tables
from skipbo._tables.state import Log, Pass, State, UnfinishedGame, log_of
from skipbo._tables.store.database import Store
from skipbo._terminal.plan import Plan
from skipbo._terminal.scene import Scene
from skipbo._terminal.session import Hint, Session, token_of

# No secret: whoever can open the store owns its games. So there is no key to lose them with.
_PLAYER = "terminal"


class LocalSession:
    remote = False
    farewell = "Your game is saved. Go on with: skipbo play --resume"

    def __init__(self, tables: Tables, passes: Sequence[Pass]) -> None:
        self._tables = tables
        self._code = passes[0]["code"]
        self._tokens = {held["id"]: held["token"] for held in passes}
        self.seat_ids = frozenset(self._tokens)

    async def states(self) -> AsyncGenerator[State | None]:
        while True:  # A feed ends when its reader falls far behind.
            async with self._tables.follow(self._code, list(self._tokens.values())) as feed:
                async for state in feed:
                    yield state

    async def log(self) -> Log:
        return log_of(await self._tables.table(self._code))

    async def record(self, deal: int) -> dict[str, Any]:
        return await self._tables.record(self._code, deal)

    async def start(self, state: State) -> State:
        return await self._tables.act(*self._seat(state), lobby.start)

    async def move(self, state: State, move: str) -> State:
        return await self._tables.act(*self._seat(state), play.move, state["version"], move)

    async def undo(self, state: State, *, turn: bool = False) -> State:
        return await self._tables.act(*self._seat(state), play.undo, state["version"], turn=turn)

    async def next_round(self, state: State) -> State:
        return await self._tables.act(*self._seat(state), play.ready, state["deal"])

    async def take_over(self, state: State) -> None:
        """Nothing to do: no bot ever stands in at a local table."""

    async def say(self, state: State, text: str) -> State:
        return await self._tables.act(*self._seat(state), play.say, text)

    async def hint(self, state: State) -> Hint:
        state = await self._tables.act(*self._seat(state), play.take_hint)
        return await asyncio.to_thread(_hint, Scene(state, self.seat_ids))

    def _seat(self, state: State) -> tuple[str, str | None]:
        return self._code, token_of(state, self._tokens)


def _hint(scene: Scene) -> Hint:
    from skipbo._coach.hints import hint  # loads NumPy, which the weaker bots do without

    assert scene.view
    found = hint(scene.view, scene.names)
    return Hint(found.line, found.text)


class LocalGames:
    def __init__(self, tables: Tables, folder: Path) -> None:
        self._tables = tables
        self._folder = folder

    @property
    def usual_plan(self) -> Plan:
        return Plan.last_used(self._folder)

    async def saved(self) -> list[UnfinishedGame]:
        """Newest first."""
        return [game for game in await self._tables.unfinished(_PLAYER) if game["phase"] != "lobby"]

    async def resume(self, game: UnfinishedGame) -> Session:
        people = (await self._tables.table(game["code"])).setup.people.values()
        passes = [await self._tables.join(game["code"], one.name, _PLAYER, guest=one.guest) for one in people]
        return LocalSession(self._tables, passes)

    async def deal(self, plan: Plan) -> Session:
        tables, rules = self._tables, plan.rules.to_dict()
        first, *guests = plan.people
        wish = lobby.NewTable(
            name=first, player=_PLAYER, rules=rules, target=plan.target, hints=plan.hints or None
        )
        host = await tables.create(wish)
        passes = [host, *[await tables.join(host["code"], name, _PLAYER, guest=True) for name in guests]]
        ids = (held["id"] for held in passes)
        seats = [{"bot": player} if player in BOT_NAMES else {"id": next(ids)} for player in plan.players]
        await tables.act(host["code"], host["token"], lobby.edit, {"rules": rules, "seats": seats})
        await tables.act(host["code"], host["token"], lobby.start, plan.starter, plan.seed)
        plan.remember(self._folder)
        return LocalSession(tables, passes)


@asynccontextmanager
async def local_games(folder: Path) -> AsyncIterator[LocalGames]:
    async with Tables(Store.in_folder(folder)) as tables:
        yield LocalGames(tables, folder)
