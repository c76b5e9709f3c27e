"""Opens a record however an editor or another program saved it."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from skipbo._engine.errors import RecordError, quoted
from skipbo._engine.game import played_back, record_of
from skipbo._engine.record import EXACT_FLOATS, Record

MAX_RECORD_BYTES = 1_000_000  # a long round takes about 10,000


def record_from_file(path: Path) -> Record:
    """Any failure is a RecordError that names the file."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise RecordError(f"{path}: {error.strerror or error}") from None
    try:
        return record_from_bytes(data)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def record_from_bytes(data: bytes) -> Record:
    """From UTF-8, UTF-16 or UTF-32. The record plays back, and has its moves in the written form."""
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(f"the file is over {MAX_RECORD_BYTES:,} bytes, far more than any round takes")
    given = Record.from_dict(_parsed(data))
    return replace(
        record_of(played_back(given)), resigned=given.resigned, stand_in_moves=given.stand_in_moves
    )


def _parsed(data: bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecordError:
        raise
    except UnicodeDecodeError:
        raise RecordError("the file is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise RecordError("the file is empty") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"the file is not valid JSON at {where}: {error.msg.removesuffix(' at')}") from None
    except RecursionError:
        raise RecordError("the file is nested too deeply to be a record") from None
    except ValueError:
        raise RecordError("the file holds a number with too many digits") from None


def _number(text: str) -> float:
    """Some JSON writers spell 2 as 2.0. One too large to be exact stays a float, and is refused as such."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < EXACT_FLOATS else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers disagree on which of two equal keys counts, so a record may not leave it open."""
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise RecordError(f"the key {quoted(key)} appears twice")
        entries[key] = value
    return entries
