"""That older seats keep their tokens is in test_stored_people.py."""

import base64
import re

from skipbo._store.occupants import new_sitter
from skipbo._tables.model.keys import Caller


def test_a_new_token_is_192_bits_in_letters_and_digits():
    for caller in [None, Caller("key")] * 200:
        token = new_sitter(caller).token
        assert re.fullmatch("[a-z0-9]+", token) and len(base64.b32decode(f"{token}=", casefold=True)) == 24
