"""Turning notifications on and off, and the nudge."""

import json

from skipbo._app import requests
from skipbo._app.call import Call
from skipbo._app.push.services import service_of
from skipbo._store import push
from skipbo._tables.errors import InvalidError, bad_request
from skipbo._tables.model.keys import digest


async def nudge(call: Call, code: str) -> None:
    """Send a notification to the person whose turn it is, at most once an hour."""
    await call.notifier.nudge(code, call.client.token)


async def public_key(call: Call) -> dict[str, str]:
    return {"key": (await call.notifier.sender()).public_key}


async def subscribe(call: Call, body: requests.Subscribe) -> None:
    """A page repeats this at each visit, which costs no write."""
    endpoint, keys = body.endpoint, dict(body.keys)
    if not service_of(endpoint, call.hosting.push_hosts):
        message = "That is not the HTTPS address of a known push service. The host can add one."
        raise InvalidError("unknown_push_service", message, host="".join(endpoint.split("/")[2:3])[:100])
    sender = await call.notifier.sender()
    try:
        sender.encrypt(endpoint, keys, {})
    except ValueError:
        raise bad_request("keys", "These are not the keys of a push subscription") from None
    if body.language not in call.hosting.notices:
        raise bad_request("language", "The game does not have it")
    data = json.dumps({"keys": keys, "language": body.language})
    secrets = {digest(body.player), *(digest(seat.token) for seat in body.seats)}
    if not await call.read(push.is_subscribed, endpoint, secrets, data):
        call.limits.devices.spend(call.client.address)
        await call.write(push.subscribe, endpoint, secrets, data, call.tables.now())


async def unsubscribe(call: Call, body: requests.Endpoint) -> None:
    """Only the device knows its endpoint."""
    await call.write(push.unsubscribe, body.endpoint)
