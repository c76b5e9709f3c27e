"""An invitation to a server's table, and who this computer is to that server."""

import hmac
import ipaddress
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import unquote, urlsplit

from skipbo._engine.errors import SkipBoError
from skipbo._store.database import make_folder
from skipbo._tables.errors import StoreError
from skipbo._tables.model import keys

_PATH = re.compile(r"(?P<root>[!-~]*)/t/(?P<code>[A-Za-z0-9]+)/?")
_TOKEN = re.compile(r"[A-Za-z0-9_-]*")
_TRAILING = re.compile(r"[^\w-]+$")  # the punctuation of a sentence; an old token may end in - or _


class Link(NamedTuple):
    site: str  # without a closing slash
    code: str
    token: str | None

    @classmethod
    def read(cls, text: str) -> Self:
        text = _TRAILING.sub("", text.strip())
        with suppress(ValueError):
            url = urlsplit(text if "://" in text else f"http://{text}")
            path, token = _PATH.fullmatch(url.path), unquote(url.fragment)
            reachable = url.scheme in ("http", "https") and url.hostname and url.port != 0
            if reachable and path and _TOKEN.fullmatch(token):
                site = f"{url.scheme}://{url.netloc.lower()}{path['root']}"
                return cls(site, path["code"].upper(), token or None)
        # The text is not repeated, since it may hold a token.
        raise SkipBoError("--join takes a table's whole link, such as http://192.168.1.20:7526/t/KM4TXA")

    @property
    def invitation(self) -> str:
        return f"{self.site}/t/{self.code}"

    @property
    def api(self) -> str:
        return f"{self.site}/api/tables/{self.code}"

    @property
    def nearby(self) -> bool:
        """Whether the server is on this computer or the home network, where no proxy can reach it."""
        host = urlsplit(self.site).hostname or ""
        with suppress(ValueError):
            return ipaddress.ip_address(host).is_private
        return host == "localhost" or host.endswith(".local")


def player_key(folder: Path, site: str, name: str) -> str:
    """The same for the same name, so that joining again finds the seat; of no use on any other site."""
    path = make_folder(folder) / "device.key"
    try:
        if not (path.exists() and path.stat().st_size):
            path.touch(mode=0o600)
            path.write_text(keys.new_secret())
        secret = path.read_bytes()
    except OSError as error:
        raise StoreError(f"Cannot use {path}: {error.strerror}.") from None
    return hmac.new(secret, f"{site} {name.casefold()}".encode(), "sha256").hexdigest()
