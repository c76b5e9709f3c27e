"""Checks the shape of a record. `Game.from_record` plays it back."""

import re
from collections.abc import Sequence
from typing import Any

from skipbo._engine.errors import RecordError, RulesError, quoted
from skipbo._engine.fields import Fields
from skipbo._engine.rules import Rules
from skipbo._engine.shuffle import SEED_BITS

FORMAT = 1
EXACT_FLOATS = 2**53
_check = Fields(RecordError)


def read_record(data: object) -> tuple[Rules, int, int, tuple[str, ...], Sequence[Any], Any]:
    """The rules, seed, starter and names, then the moves and first position, which are yet to be checked."""
    version = _check.mapping(data, "the record", "format")["format"]
    if isinstance(version, int) and version > FORMAT:
        raise RecordError(
            f"the record has format {quoted(version)}, which is newer than this skipbo reads ({FORMAT}): "
            "upgrade skipbo to open it"
        )
    if version != FORMAT or isinstance(version, bool):
        raise RecordError(f"format must be {FORMAT}, not {quoted(version)}")
    record = _check.mapping(data, "the record", "rules", "seed", "starter", "moves")
    try:
        rules = Rules.from_dict(record["rules"])
    except RulesError as error:
        raise RecordError(f"in the rules, {error}") from None
    return (
        rules,
        _read_seed(record["seed"]),
        _check.integer(record["starter"], "starter", 0, rules.players - 1),
        checked_names(record.get("names") or default_names(rules), rules),
        _check.sequence(record["moves"], "moves"),
        record.get("position"),
    )


def default_names(rules: Rules) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(rules.players))


def checked_names(names: object, rules: Rules) -> tuple[str, ...]:
    checked = tuple(_check.sequence(names, "names", rules.players))
    for name in checked:
        if not isinstance(name, str):
            raise RecordError(f"each name must be text, not {quoted(name)}")
    return checked


def _read_seed(seed: object) -> int:
    if isinstance(seed, str) and re.fullmatch(r"\s*[0-9]{1,64}\s*", seed):
        seed = int(seed.strip())
    elif isinstance(seed, float) and seed.is_integer():
        if abs(seed) >= EXACT_FLOATS:
            raise RecordError(f"the seed {quoted(seed)} has lost digits; write it in full, in quotes")
        seed = int(seed)
    return _check.integer(seed, "seed", 0, 2**SEED_BITS - 1)
