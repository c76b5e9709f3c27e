"""Saving a finished round as a file."""

import asyncio
import json
from pathlib import Path

from skipbo._tables import keys
from skipbo._tables.errors import TableError
from skipbo._tables.state import State
from skipbo._terminal.session import Session


async def save_record(session: Session, state: State) -> str:
    """Write the last finished round into the current folder, and say so."""
    if not state["sheet"]:
        raise TableError("round_not_over", "A round has a record once it is over.")
    deal = int(state["sheet"][-1]["deal"])
    path = Path(f"skipbo-{keys.read_code(state['code'])}-{deal}.json")
    record = await session.record(deal)
    try:
        await asyncio.to_thread(path.write_text, json.dumps(record))
    except OSError as error:
        raise TableError("cannot_save", f"Cannot write {path}: {error.strerror}.") from None
    return f"Saved. See it with: skipbo replay {path}"
