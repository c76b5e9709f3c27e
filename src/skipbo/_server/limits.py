"""The sizes and waits that a connection is held to, and whose it counts as."""

import ipaddress
from functools import lru_cache

from starlette.types import Scope

BODY_BYTES = 64 * 1024
HEAD_BYTES = 32 * 1024
BODY_SECONDS = 30
IDLE_SECONDS = 120  # longer than a proxy's (90 in cloudflared), so that the server never hangs up first
MESSAGE_BYTES = 4 * 1024
FIRST_MESSAGE_SECONDS = 20
PING_SECONDS = 20  # between pings, and to answer one


def address_of(scope: Scope) -> str:
    return _household(scope["client"][0]) if scope.get("client") else "unknown"


@lru_cache(maxsize=4096)
def _household(host: str) -> str:
    """With IPv6, one household has a whole /64 to choose from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
