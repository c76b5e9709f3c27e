"""Chance, drawn from a seed in a way that no platform or library release can change.

Stored records depend on every detail here. docs/build/records.md gives the method.
"""

import hashlib
import secrets
import struct
from collections.abc import Iterable, Iterator
from itertools import chain, count

from skipbo._engine.errors import RulesError
from skipbo._engine.fields import Fields

SEED_BITS = 128
_WORDS = 1 << 16
_BLOCK = struct.Struct(">16H")


def new_seed() -> int:
    return secrets.randbits(SEED_BITS)


def checked_seed(seed: object) -> int:
    """The given seed, or a secret random one for None."""
    return new_seed() if seed is None else Fields(RulesError).integer(seed, "seed", 0, 2**SEED_BITS - 1)


def seed_hash(seed: int) -> str:
    """What a table shows at the deal, to commit to a seed without giving it away."""
    return hashlib.sha256(str(seed).encode()).hexdigest()


def shuffle_rolls(seed: int, shuffle: int, cards: int) -> list[int]:
    """The rolls for a round's nth shuffle: the one at index i is uniform in 0..i."""
    return _rolls(_words(f"{seed}/shuffle/{shuffle}"), range(1, cards + 1))


def hidden_rolls(seed: int, cards: int) -> list[int]:
    """The same for the cards that a view hides."""
    return _rolls(_words(f"{seed}/hidden"), range(1, cards + 1))


def draw_starter(seed: int, players: int) -> int:
    return _rolls(_words(f"{seed}/starter"), [players])[0]


def _words(stream: str) -> Iterator[int]:
    blocks = (hashlib.sha256(f"{stream}/{block}".encode()).digest() for block in count())
    return chain.from_iterable(map(_BLOCK.unpack, blocks))


def _rolls(words: Iterator[int], bounds: Iterable[int]) -> list[int]:
    """A number below each bound. A word that would favour the low numbers is skipped."""
    rolls = []
    for bound, word in zip(bounds, words, strict=False):
        while word >= _WORDS - _WORDS % bound:
            word = next(words)
        rolls.append(word % bound)
    return rolls
