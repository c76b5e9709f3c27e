"""What every route needs, and the parameters that they share."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Header, Path
from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.responses import Response

from skipbo._app.coaching import Coaching
from skipbo._app.work_queue import Client
from skipbo._runtime.tables import Tables
from skipbo._server.assets import Assets
from skipbo._server.limits import Limits, client_of
from skipbo._server.push.notifier import Notifier
from skipbo._server.settings import Settings
from skipbo._tables.model.keys import Caller
from skipbo._tables.model.state import State

PLAYER_KEY_LIMIT = 200


@dataclass(frozen=True)
class Site:
    settings: Settings
    tables: Tables
    limits: Limits
    assets: Assets
    coaching: Coaching
    notifier: Notifier

    def text_of(self, state: State) -> bytes:
        return to_json({**state, "build": self.assets.build})

    def answer(self, state: State) -> Response:
        """Skips FastAPI's check of the answer against its schema, which would double the cost of a move."""
        return Response(self.text_of(state), media_type="application/json")


class StateAnswer(State):
    build: str


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def token_of(connection: HTTPConnection) -> str | None:
    """A malformed header counts as a wrong token, so that it is never taken for a watcher's request."""
    header = connection.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


# For routes that read `token_of`. As a dependency, the token would be a tenth of the cost of a move.
SEATED: dict[str, Any] = {"security": [{"seat": []}]}
SECURITY_SCHEMES = {"seat": {"type": "http", "scheme": "bearer", "description": "A seat's token."}}

Code = Annotated[str, Path(description="The table's code, in any letter case.")]
Deal = Annotated[int, Path(ge=0, lt=2**31)]
PlayerKey = Annotated[str, Header(alias="X-Player", min_length=1, max_length=PLAYER_KEY_LIMIT)]
PersonId = Annotated[str | None, Header(alias="X-Person", max_length=PLAYER_KEY_LIMIT)]


async def _calling(key: PlayerKey, person: PersonId = None) -> Caller:
    return Caller(key, person)


Calling = Annotated[Caller, Depends(_calling)]


async def _paying(request: HTTPConnection) -> Client:
    """Whoever asks the coach or the history pays afterwards, with the time that it took."""
    allowance, address = site_of(request).limits.coach, client_of(request.scope)
    person = request.headers.get("x-player") or token_of(request) or ""
    key = f"{address} {hash(person)}"
    allowance.check(key)
    return Client(address, person, lambda seconds: allowance.charge(key, seconds))


Paying = Annotated[Client, Depends(_paying)]
