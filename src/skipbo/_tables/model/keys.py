"""Table codes, ids and tokens."""

import base64
import hashlib
import hmac
import secrets
from typing import NamedTuple

from skipbo._tables.errors import no_such_table

# Leaves out every character with a look-alike: 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
CODE_ALPHABET = "ACDEFHJKMNPRTWXY3479"
CODE_LENGTH = 6
PERSON_ID_PATTERN = r"^[0-9a-f]{16}$"
_PLAIN = "p."  # begins the id of an occupant whose tokens are letters and digits; no older id has a dot


class Caller(NamedTuple):
    """A device's player key, and which of its people it speaks for, if not its current one."""

    key: str
    person: str | None = None

    @property
    def device(self) -> str:
        return digest(self.key)


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(text: str) -> str:
    code = text.strip().upper()
    if len(code) != CODE_LENGTH or not (code.isascii() and code.isalnum()):
        raise no_such_table()
    return code


def new_id() -> str:
    return secrets.token_hex(4)


def new_person_id() -> str:
    return secrets.token_hex(8)


def new_occupant() -> str:
    return _PLAIN + secrets.token_hex(8)


def new_secret() -> str:
    return _for_a_link(secrets.token_bytes(24))


def digest(secret: str) -> str:
    """All that is stored of a token or a player key. Both are random, so a fast hash is enough."""
    return hashlib.sha256(_bytes(secret)).hexdigest()


def token_for(player: str, occupant: str) -> str:
    """A device's token for a seat, which it can be told again although it is stored nowhere."""
    # The key is prefixed because HMAC hashes a long key first, which would make it the stored digest.
    mac = hmac.digest(b"token:" + _bytes(player), occupant.encode(), "sha256")[:24]
    return _for_a_link(mac) if occupant.startswith(_PLAIN) else base64.urlsafe_b64encode(mac).decode()


def _for_a_link(secret: bytes) -> str:
    """Letters and digits only: messengers drop a last `-` or `_` from a link, and make italics of `_x_`."""
    return base64.b32encode(secret).decode().rstrip("=").lower()


def _bytes(secret: str) -> bytes:
    return secret.encode(errors="surrogatepass")
