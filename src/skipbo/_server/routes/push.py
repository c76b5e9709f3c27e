"""Turning notifications on and off, which is for the page alone, and the nudge."""

import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field
from sqlalchemy.exc import IntegrityError

from skipbo._server import bodies
from skipbo._server.limits import client_of
from skipbo._server.routes.device import Secrets
from skipbo._server.routes.table import TableRoute
from skipbo._server.site import SEATED, Code, site_of, token_of
from skipbo._store import push
from skipbo._tables.model.keys import digest

router = APIRouter(include_in_schema=False)
table_router = APIRouter(prefix="/api/tables/{code}", route_class=TableRoute)


class Keys(bodies.Body):
    p256dh: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{87}=?$")]
    auth: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{22}(==)?$")]


class Endpoint(bodies.Body):
    endpoint: Annotated[str, Field(pattern=r"^[!-~]+$", max_length=2000)]


class Subscription(Endpoint, Secrets):
    keys: Keys
    language: Annotated[str, Field(pattern=r"^[a-z]{2,3}$")]


@table_router.post("/nudge", status_code=204, openapi_extra=SEATED)
async def nudge(request: Request, code: Code) -> None:
    await site_of(request).notifier.nudge(code, token_of(request))


@router.get("/api/device/push")
async def public_key(request: Request) -> dict[str, str]:
    return {"key": await site_of(request).notifier.public_key()}


@router.put("/api/device/push", status_code=204)
async def subscribe(request: Request, body: Subscription) -> None:
    """A page repeats this at each visit, which costs no write."""
    site = site_of(request)
    data = await site.notifier.subscription(body.endpoint, body.keys.model_dump(), body.language)
    secrets = {digest(body.player), *(digest(seat.token) for seat in body.seats)}
    if not await site.tables.gateway.read(push.is_subscribed, body.endpoint, secrets, data):
        site.limits.devices.spend(client_of(request.scope))
        with suppress(IntegrityError):  # Another tab has just said the same to another process.
            await site.tables.gateway.write(push.subscribe, body.endpoint, secrets, data, time.time())


@router.delete("/api/device/push", status_code=204)
async def unsubscribe(request: Request, body: Endpoint) -> None:
    """Only the device knows its endpoint."""
    await site_of(request).tables.gateway.write(push.unsubscribe, body.endpoint)


@router.get("/push-worker.js")
async def worker(request: Request) -> Response:
    """A service worker keeps one address through upgrades."""
    assets = site_of(request).assets
    response = assets.static(assets.build, "push-worker.js")
    response.headers["Cache-Control"] = "no-cache"
    return response
