"""Where the server is willing to post. A device names the address, so it could be any at all."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

KNOWN = (
    "fcm.googleapis.com",  # Chrome, and most browsers on Android
    "jmt17.google.com",  # Chromium
    "*.push.apple.com",
    "*.push.services.mozilla.com",
    "*.notify.windows.com",  # Edge
)

# Narrower than a URL, so that no two parsers can disagree about its host.
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+(?::[0-9]{1,5})?)/[!-~]*")


def service_of(endpoint: str, listed: Iterable[str]) -> str | None:
    """Its host, with any port, if that is a known one or one of those that the operator has listed."""
    match = _ENDPOINT.fullmatch(endpoint)
    allowed = match and any(fnmatchcase(match[1], host.lower()) for host in (*KNOWN, *listed))
    return match[1] if match and allowed else None
