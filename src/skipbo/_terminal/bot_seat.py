"""A bot in a person's seat at a server's table."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Any

from skipbo._engine.errors import SkipBoError
from skipbo._engine.moves import Move
from skipbo._engine.view import View
from skipbo._tables.errors import TableError
from skipbo._tables.model.state import State
from skipbo._terminal.link import Link
from skipbo._terminal.remote import joined
from skipbo._terminal.session import Session
from skipbo._terminal.words import safe_text
from skipbo._text.words import listed
from skipbo._threads import Pool

_PASSING = {"unreachable", "too_fast", "storage_unavailable"}
_OVERTAKEN = {"stale_version", "not_started", "round_over"}
_RETRY_SECONDS = 1.0


async def play_for(choose: Callable[[View], Move], name: str, link: Link, folder: Path) -> None:
    """Take a seat, and play every round at the table until cancelled."""
    thinker = Pool("bot")  # so that the socket stays alive while it thinks
    async with joined(link, [name], folder) as session, aclosing(session.states()) as states:
        if not session.tokens:
            raise SkipBoError("that table has no open seat: the host has to keep one for a person")
        answered, told = -1, ""
        async for state in states:
            if told != (told := _news(state)):
                print(told, flush=True)
            if not state or state["seat"] is None:
                continue
            if (view := state["view"]) and view["legal"] and state["version"] > answered:
                answered = state["version"]
                move = await thinker.run(partial(choose, View.from_dict(view)))
                await _insist(session, state, "moves", version=answered, move=str(move))
            elif _should_go_on(state, state["seat"]):
                await _insist(session, state, "next", deal=state["deal"])


def _should_go_on(state: State, own: int) -> bool:
    """It waits for a person to ask, or a round would be dealt while their phone sleeps."""
    ready = [number for number, seat in enumerate(state["seats"]) if seat and seat["ready"]]
    leads = state["phase"] == "between" and state["owner"] == own
    return bool(state["result"]) and own not in ready and (bool(ready) or leads)


async def _insist(session: Session, state: State, action: str, **body: Any) -> None:
    """Sending twice is safe, since a request names the version or the deal that it is for."""
    while True:
        try:
            await session.act(state, action, **body)
            return
        except TableError as error:
            if error.code in _OVERTAKEN:
                return
            if error.code not in _PASSING:
                raise
        await asyncio.sleep(_RETRY_SECONDS)


def _news(state: State | None) -> str:
    if state is None or state["seat"] is None:
        return "Reconnecting."
    names = [safe_text(seat["name"]) if seat else "" for seat in state["seats"]]
    if state["phase"] == "lobby":
        return f"{names[state['seat']]} has a seat, and waits for the deal. Ctrl-C stops it."
    if result := state["result"]:
        return f"Round {state['round']} goes to {listed([names[seat] for seat in result['winners']])}."
    return f"{names[state['seat']]} is playing round {state['round']}."
