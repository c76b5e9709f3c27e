"""How a server is run. docs/host/hosting.md describes each setting."""

import ipaddress
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit


class StartError(Exception):
    """The server cannot start. The message is one line, and says what to do."""


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    host: str
    port: int
    data: Path
    database: str | None = None
    public_url: str | None = None
    share: bool = False  # through a tunnel, which fills in `public_url`
    allow_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    push_hosts: tuple[str, ...] = ()
    rate_limit: bool = True
    keep_days: float | None = None
    metrics: bool = False
    json_logs: bool = False

    def __post_init__(self) -> None:
        if self.public_url is not None and not _is_site_address(self.public_url):
            raise StartError("--public-url must look like https://example.org/skipbo/.")
        if not all(re.fullmatch(r"(\*\.)?[A-Za-z0-9.-]+(:[0-9]+)?", host) for host in self.push_hosts):
            raise StartError("--push-host must look like push.example.org, with a port unless it is 443.")

    @property
    def on_loopback(self) -> bool:
        return is_loopback(self.host)

    @property
    def names(self) -> frozenset[str]:
        """The host names that the operator has vouched for."""
        public = urlsplit(self.public_url or "").hostname
        return frozenset(name.lower() for name in (*self.allow_hosts, public) if name)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _is_site_address(text: str) -> bool:
    try:
        url = urlsplit(text)
        plain = not re.search(r"[?#\s]", text)  # A table's path is put after it.
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0 and plain
    except ValueError:
        return False
